// Who waits for whom on PostgreSQL. A write either locks its company, and then runs alone in it, or
// locks some people, and shares the company with others of its kind. SQLite runs one write at a time.
import { CompiledQuery } from 'kysely';
import pLimit, { type LimitFunction } from 'p-limit';
import { defer } from './database/statements.ts';
import type { Database } from './database/tables.ts';

/** Of an instance's ten connections. The rest are for reads and probes. */
const mostWriters = { inAll: 7, inOneCompany: 5 };

const keyOf = (name: string): string => `hashtextextended(${name}, 0)`;
const alone = `select pg_advisory_xact_lock(${keyOf('$1')})`;
// The shared lock is named first, so it is held before any person's is asked for.
const shared = `select pg_advisory_xact_lock_shared(${keyOf('$1')}),
  (select count(pg_advisory_xact_lock(${keyOf('name')})) from unnest($2::text[]) name)`;

/** Holds until the transaction ends. What is read after it is current. */
export async function takeLock(
  { engine, installation }: Database,
  name: string,
  people?: readonly string[],
): Promise<void> {
  if (engine === 'sqlite') return;
  const [text, parameters] = people ? [shared, [name, people.toSorted()]] : [alone, [name]];
  await defer(installation, CompiledQuery.raw(text, parameters));
}

/** A write that had locked only people has met something that others share. It is done again, alone. */
export class CompanyLockNeeded extends Error {}

/** A clash on a unique or a foreign key, or a deadlock: running alone would not have met it. */
export const needsToRunAlone = (error: unknown): boolean =>
  error instanceof CompanyLockNeeded ||
  (error instanceof Error && 'code' in error && /^(2350[35]|40P01)$/.test(String(error.code)));

/** Has writers wait here, without a connection, for a turn that they could not have yet. */
export class WriterQueue {
  readonly #queues = new Map<string, { limit: LimitFunction; members: number }>();

  async #inQueue<Value>(name: string, atOnce: number, work: () => Promise<Value>): Promise<Value> {
    const queue = this.#queues.get(name) ?? { limit: pLimit(atOnce), members: 0 };
    this.#queues.set(name, queue);
    queue.members += 1;
    return queue.limit(work).finally(() => {
      if ((queue.members -= 1) === 0) this.#queues.delete(name);
    });
  }

  run<Value>(
    companyId: string,
    people: readonly string[] | undefined,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const connected = () => this.#inQueue('', mostWriters.inAll, work);
    if (!people) return this.#inQueue(`alone in ${companyId}`, 1, connected);
    const sharing = () => this.#inQueue(companyId, mostWriters.inOneCompany, connected);
    return people[0] ? this.#inQueue(`${companyId} ${people[0]}`, 1, sharing) : sharing();
  }
}
