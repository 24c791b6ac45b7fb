// Scheduled tasks and workers each have a name. Each fails alone, and its failure is kept.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isRefusal, message } from '#contract/platform/core';
import { serviceActor, type ScheduledTask, type TaskRun } from '../context.ts';
import { storageRefusal } from '../database/faults.ts';
import type { Application } from '../pipeline.ts';
import type { Runtime } from '../runtime.ts';

declare module '../database/tables.ts' {
  interface CompanyTables {
    /** A row lasts until its task next succeeds. A worker's is in the installation's own company. */
    taskFailures: {
      task: string;
      since: number;
      failedAt: number;
      cause: string;
      /** A fault's own message, which may quote anything. */
      detail: string | null;
    };
  }
}

const longestDetail = 300;

/** Gives each task the name that its failures are kept and shown under. Several can share one. */
export function named<Input extends unknown[], Output>(
  tasks: Record<string, Task<Input, Output> | Task<Input, Output>[]>,
): Task<Input, Output>[] {
  return Object.entries(tasks).flatMap(([value, parts]) =>
    [parts]
      .flat()
      .map((part) => Object.defineProperty((...input: Input) => part(...input), 'name', { value })),
  );
}

type Task<Input extends unknown[], Output> = (...input: Input) => Output;

export const stackOf = (error: unknown): string | undefined =>
  error instanceof Error ? error.stack : String(error);

/** Outside the company's write lock, which may be the trouble, and with no commit to wake the workers. */
export async function storeFailure(
  runtime: Runtime,
  companyId: string,
  task: string,
  error: unknown,
): Promise<void> {
  const now = runtime.clock();
  const said = error instanceof Error ? error.message : String(error);
  const known = storageRefusal(error) ?? error;
  const failure = {
    failedAt: now,
    cause: isRefusal(known) ? known.message : message('serverConcerns', 'taskFault'),
    detail: isRefusal(error) ? null : said.replaceAll('\0', '').slice(0, longestDetail),
  };
  await runtime.installation
    .insertInto('taskFailures')
    .values({ companyId, task, since: now, ...failure })
    .onConflict((conflict) => conflict.columns(['companyId', 'task']).doUpdateSet(failure))
    .execute();
}

export async function runTask(
  runtime: Runtime,
  companyId: string,
  task: ScheduledTask,
  stopping?: AbortSignal,
): Promise<void> {
  const [caller, clock] = [{ companyId, actor: serviceActor }, await runtime.clockWatch.look()];
  const now = clock.settledNow;
  const steps = await runtime.transact(caller, undefined, async (context) =>
    task({ ...context, now }, clock),
  );
  const step: TaskRun['step'] = async (work) => {
    await yieldToEventLoop();
    stopping?.throwIfAborted();
    await runtime.transact(caller, undefined, (context) => work({ ...context, now }));
  };
  if (typeof steps === 'function')
    await steps({ clock, step, read: () => ({ ...runtime.read(caller), now }) });
}

/** Each scheduled task must be harmless to repeat, since every instance of the service runs it. */
export async function runScheduledTasks(
  { runtime, scheduledTasks }: Application,
  { log, stopping }: { log?: Logger; stopping?: AbortSignal } = {},
): Promise<void> {
  const { installation } = runtime;
  const companies = await installation.selectFrom('companies').select('companyId').execute();
  // When the database is the trouble, the log alone can say so.
  const report = (error: unknown): void =>
    log?.error({ stack: stackOf(error) }, 'task not recorded');

  for (const { companyId } of companies) {
    const succeeded = new Set(scheduledTasks.map(({ name }) => name));
    for (const task of scheduledTasks) {
      // SQLite answers at once, so without this nothing else would be heard until the round ends.
      await yieldToEventLoop();
      if (stopping?.aborted) return;
      try {
        await runTask(runtime, companyId, task, stopping);
      } catch (error) {
        if (stopping?.aborted) return;
        succeeded.delete(task.name);
        log?.error({ task: task.name, companyId, stack: stackOf(error) }, 'task failed');
        await storeFailure(runtime, companyId, task.name, error).catch(report);
      }
    }
    if (succeeded.size === 0) continue;
    await installation
      .deleteFrom('taskFailures')
      .where('companyId', '=', companyId)
      .where('task', 'in', [...succeeded])
      .execute()
      .catch(report);
  }
}
