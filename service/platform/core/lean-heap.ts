import { sql } from 'kysely';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Database } from './database/tables.ts';

/**
 * On a machine with much memory, V8 lets garbage pile up to several times what is in use, and an
 * import makes a lot of it. This has it collect sooner, for a little more time.
 */
export function keepHeapLean(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=30');
}

const quietForMs = 10_000;
const quietShare = 0.05;
const worthGivingBack = 4 * 1024 * 1024;

/**
 * For a desk, which shares its computer and mostly waits. V8 never takes a process for idle that
 * polls, and so keeps what the last burst of work left behind.
 */
export function giveBackWhenQuiet({ engine, installation }: Database): void {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as (options: object) => void;
  let before = process.cpuUsage();
  let leanest = 0;

  async function look(): Promise<void> {
    const { user, system } = process.cpuUsage(before);
    before = process.cpuUsage();
    const held = process.memoryUsage.rss();
    leanest = Math.min(leanest, held);
    const isQuiet = (user + system) / 1000 < quietForMs * quietShare;
    if (!isQuiet || held < leanest + worthGivingBack) return;
    if (engine === 'sqlite') await sql`pragma shrink_memory`.execute(installation);
    collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
    leanest = held;
  }
  setInterval(() => void look().catch(() => undefined), quietForMs).unref();
}
