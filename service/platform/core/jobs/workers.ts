import type { Logger } from 'pino';
import type { Application, Worker } from '../pipeline.ts';
import { stackOf, storeFailure } from './tasks.ts';

/** Some workers work only once a minute and return at once otherwise, so one good round proves nothing. */
const mendedAfterMs = 90_000;

/** A worker that fails does so after every commit. */
const storeEveryMs = 10_000;

/** Runs each worker by itself, so that one that fails or hangs holds up no other. */
export class Workers {
  readonly #application: Application;
  readonly #log: Logger;
  readonly #rounds = new Map<Worker, Promise<void>>();
  readonly #storedAt = new Map<string, number>();
  readonly #clearedAt = new Map<string, number>();

  constructor(application: Application, log: Logger) {
    this.#application = application;
    this.#log = log;
  }

  send(stopping: AbortSignal): void {
    for (const worker of this.#application.workers.filter((one) => !this.#rounds.has(one))) {
      const round = this.#goRound(worker, stopping)
        .catch((error: unknown) => this.#log.error({ stack: stackOf(error) }, 'task not recorded'))
        .finally(() => this.#rounds.delete(worker));
      this.#rounds.set(worker, round);
    }
  }

  async settle(): Promise<void> {
    await Promise.all(this.#rounds.values());
  }

  async #goRound(worker: Worker, stopping: AbortSignal): Promise<void> {
    const { runtime } = this.#application;
    const { installation, clock } = runtime;
    const task = worker.name;
    try {
      await worker(runtime, stopping);
    } catch (error) {
      this.#log.error({ task, stack: stackOf(error) }, 'task failed');
      if (!this.#isDue(this.#storedAt, task, storeEveryMs)) return;
      const operator = await installation
        .selectFrom('companies')
        .select('companyId')
        .where('runsInstallation', '=', 1)
        .executeTakeFirst();
      return operator && storeFailure(runtime, operator.companyId, task, error);
    }
    if (!this.#isDue(this.#clearedAt, task, mendedAfterMs)) return;
    // Read first, since even a delete of nothing waits for SQLite's write lock.
    const stored = installation.selectFrom('taskFailures').select('task').where('task', '=', task);
    if (!(await stored.executeTakeFirst())) return;
    await installation
      .deleteFrom('taskFailures')
      .where('task', '=', task)
      // One that lies in the future was stored by a clock that was wrong.
      .where((row) =>
        row('failedAt', '<', clock() - mendedAfterMs).or('failedAt', '>', clock() + mendedAfterMs),
      )
      .execute();
  }

  #isDue(doneAt: Map<string, number>, task: string, everyMs: number): boolean {
    const now = this.#application.runtime.clock();
    if (Math.abs(now - (doneAt.get(task) ?? 0)) < everyMs) return false;
    doneAt.set(task, now);
    return true;
  }
}
