import { type Database } from '../core/index.ts';

export async function identityProviders(database: Database): Promise<void> {
  await Promise.resolve(database);
}
