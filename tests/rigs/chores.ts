import { expect } from 'vitest';
import { compose } from '#service/compose';
import { serviceActor } from '#service/platform/core';

/** One company's chores. Unlike the service's own round, it lets a failure through. */
export async function choresOf(runtime, { companyId }) {
  const clock = await runtime.clockWatch.look();
  for (const chore of compose(runtime).chores)
    await runtime.transact({ companyId, actor: serviceActor }, undefined, (context) =>
      chore({ ...context, now: clock.settledNow }, clock),
    );
}

export function jobsEnded({ installation }) {
  const running = installation.selectFrom('jobs').select('id').where('state', '=', 'running');
  return expect.poll(() => running.execute(), { timeout: 60_000 }).toEqual([]);
}
