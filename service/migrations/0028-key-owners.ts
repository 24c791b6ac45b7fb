import type { Database } from '../core/index.ts';

export function keyOwners(_: Database): Promise<void> {
  return Promise.resolve();
}
