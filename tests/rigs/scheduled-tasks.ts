import { expect } from 'vitest';
import { compose } from '#service/compose';
import { runTask } from '#service/platform/core';

/** One company's scheduled tasks. Unlike the service's own round, it lets a failure through. */
export async function runTasksOf(runtime, { companyId }) {
  for (const task of compose(runtime).scheduledTasks) await runTask(runtime, companyId, task);
}

export function jobsEnded({ installation }) {
  const running = installation.selectFrom('jobs').select('id').where('state', '=', 'running');
  return expect.poll(() => running.execute(), { timeout: 60_000 }).toEqual([]);
}
