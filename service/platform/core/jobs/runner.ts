import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { refreshStatistics } from '../database/statistics.ts';
import type { Application } from '../pipeline.ts';
import { anyCompany } from '../runtime.ts';
import { hours, minutes } from '../time.ts';
import { carryOut } from './carry-out.ts';
import { Workers } from './workers.ts';
import { runScheduledTasks, stackOf } from './tasks.ts';

export { runScheduledTasks, runTask, named } from './tasks.ts';

/** How soon a job that another process started, or left behind, is noticed. */
const lookEveryMs = 2000;
const claimLastsMs = 15_000;
const mostAtOnce = 3;
/** A job that takes this long may have changed thousands of rows. */
const bulkMs = 3000;

/** Claims stored jobs and runs them, starts the workers, and runs the scheduled tasks each hour. */
export class JobRunner {
  readonly #application: Application;
  readonly #log: Logger;
  readonly #claim = randomUUID();
  readonly #running = new Map<string, Promise<void>>();
  readonly #workers: Workers;
  readonly #stopping = new AbortController();
  readonly #timers: NodeJS.Timeout[];
  #queue = Promise.resolve();
  #renewal: Promise<void> | undefined;
  #scheduledTasks: Promise<void> | undefined;
  #isLookQueued = false;

  constructor(application: Application, log: Logger) {
    this.#application = application;
    this.#log = log;
    this.#workers = new Workers(application, log);
    this.#timers = [
      setInterval(this.#renewClaims, lookEveryMs),
      setInterval(this.#look, lookEveryMs),
      setTimeout(this.#runScheduledTasks, minutes(1)),
      setInterval(this.#runScheduledTasks, hours(1)),
    ];
    application.runtime.commits.on(anyCompany, this.#look);
    this.#look();
  }

  /** Gives up its claims, so that the next start takes the jobs up at once. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#timers.forEach(clearTimeout);
    this.#application.runtime.commits.off(anyCompany, this.#look);
    await Promise.all([this.#queue, this.#renewal, this.#scheduledTasks]);
    const ids = [...this.#running.keys()];
    await Promise.all([...this.#running.values(), this.#workers.settle()]);
    await this.#holdClaims(ids, 0).catch(this.#report);
  }

  readonly #report = (error: unknown): void =>
    this.#log.error({ stack: stackOf(error) }, 'job failed');

  #enqueue(work: () => Promise<void>): void {
    if (!this.#stopping.signal.aborted) this.#queue = this.#queue.then(work).catch(this.#report);
  }

  readonly #look = (): void => {
    if (this.#isLookQueued) return;
    this.#isLookQueued = true;
    this.#enqueue(() => {
      this.#isLookQueued = false;
      this.#workers.send(this.#stopping.signal);
      return this.#claimWaitingJobs();
    });
  };

  /** Outside the queue, so that no code and no job waits for them. */
  readonly #runScheduledTasks = (): void => {
    const options = { log: this.#log, stopping: this.#stopping.signal };
    this.#scheduledTasks ??= runScheduledTasks(this.#application, options)
      .catch(this.#report)
      .finally(() => (this.#scheduledTasks = undefined));
  };

  async #holdClaims(ids: string[], claimedUntil: number): Promise<void> {
    if (ids.length === 0) return;
    await this.#application.runtime.installation
      .updateTable('jobs')
      .set({ claimedUntil })
      .where('claim', '=', this.#claim)
      .where('id', 'in', ids)
      .execute();
  }

  /** Outside the queue, where a wait would let a claim lapse and its job start twice. */
  readonly #renewClaims = (): void => {
    const until = this.#application.runtime.clock() + claimLastsMs;
    this.#renewal ??= this.#holdClaims([...this.#running.keys()], until)
      .catch(this.#report)
      .finally(() => (this.#renewal = undefined));
  };

  async #claimWaitingJobs(): Promise<void> {
    const { runtime, jobKinds } = this.#application;
    const now = runtime.clock();
    const waiting = await runtime.installation
      .selectFrom('jobs')
      .select(['id', 'kind', 'claimedUntil'])
      .where('state', '=', 'running')
      .where('claimedUntil', '<', now)
      .orderBy('startedAt')
      .limit(50)
      .execute();

    for (const { id, kind: name, claimedUntil } of waiting) {
      const kind = jobKinds.find((candidate) => candidate.name === name);
      if (!kind || this.#running.has(id) || this.#running.size >= mostAtOnce) continue;
      const job = await runtime.installation
        .updateTable('jobs')
        .set((row) => ({
          claim: this.#claim,
          claimedUntil: now + claimLastsMs,
          starts: row('starts', '+', 1),
        }))
        .where('id', '=', id)
        .where('state', '=', 'running')
        .where('claimedUntil', '=', claimedUntil)
        .returningAll()
        .executeTakeFirst();
      if (!job) continue;
      const startedAt = performance.now();
      const work = carryOut(this.#application, kind, job, this.#stopping.signal).then(() => {
        const wasBulk = performance.now() - startedAt > bulkMs && !this.#stopping.signal.aborted;
        return wasBulk ? refreshStatistics(runtime) : undefined;
      });
      this.#running.set(
        id,
        work.catch(this.#report).finally(() => this.#running.delete(id)),
      );
    }
  }
}
