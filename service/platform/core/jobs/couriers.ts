import type { Logger } from 'pino';
import type { Application, Courier } from '../pipeline.ts';
import { stackOf, storeFailure } from './tasks.ts';

/** Some couriers work only once a minute and return at once otherwise, so one good round proves nothing. */
const mendedAfterMs = 90_000;

/** A courier that fails does so after every commit. */
const storeEveryMs = 10_000;

/** Sends each courier out by itself, so that one that fails or hangs holds up no other. */
export class Couriers {
  readonly #application: Application;
  readonly #log: Logger;
  readonly #rounds = new Map<Courier, Promise<void>>();
  readonly #storedAt = new Map<string, number>();
  readonly #clearedAt = new Map<string, number>();

  constructor(application: Application, log: Logger) {
    this.#application = application;
    this.#log = log;
  }

  send(stopping: AbortSignal): void {
    for (const courier of this.#application.couriers.filter((one) => !this.#rounds.has(one))) {
      const round = this.#goRound(courier, stopping)
        .catch((error: unknown) => this.#log.error({ stack: stackOf(error) }, 'task not recorded'))
        .finally(() => this.#rounds.delete(courier));
      this.#rounds.set(courier, round);
    }
  }

  async settle(): Promise<void> {
    await Promise.all(this.#rounds.values());
  }

  async #goRound(courier: Courier, stopping: AbortSignal): Promise<void> {
    const { runtime } = this.#application;
    const { installation, clock } = runtime;
    const task = courier.name;
    try {
      await courier(runtime, stopping);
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
