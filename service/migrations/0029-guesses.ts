import type { Database } from '../core/index.ts';

export function guesses(_: Database): Promise<void> {
  return Promise.resolve();
}
