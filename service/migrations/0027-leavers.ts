import type { Database } from '../core/index.ts';

export function leavers(_: Database): Promise<void> {
  return Promise.resolve();
}
