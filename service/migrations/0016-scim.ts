import { type Database } from '../core/index.ts';

export async function scim(database: Database): Promise<void> {
  await Promise.resolve(database);
}
