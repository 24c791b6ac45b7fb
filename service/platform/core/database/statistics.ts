import { sql } from 'kysely';
import type { Database } from './tables.ts';

/**
 * For the end of bulk work. PostgreSQL gets round to this only within a minute, and until then plans
 * for tables as they were, and searches new rows one by one.
 * SQLite goes by the fixed figures of `describeIndexes`.
 */
export async function refreshStatistics({ engine, installation }: Database): Promise<void> {
  if (engine === 'postgres')
    await sql`vacuum (analyze, skip_locked, truncate false)`.execute(installation);
}
