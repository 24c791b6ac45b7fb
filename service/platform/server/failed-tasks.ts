import { failedTasksPath, type FailedTask } from '#contract/platform/server';
import { type AttentionSource, isoTime, type ReadContext } from '#service/platform/core';

/** Whoever runs the installation sees every company's, and each fault in its own words. */
export async function listFailedTasks(context: ReadContext): Promise<FailedTask[]> {
  const seesAll = context.actor.permissions.includes('installation.manage');
  const rows = await context.installation
    .selectFrom('taskFailures')
    .innerJoin('companies', 'companies.companyId', 'taskFailures.companyId')
    .select(['task', 'since', 'failedAt', 'cause', 'detail'])
    .select(['companies.name as companyName', 'companies.hostName'])
    .$if(!seesAll, (query) => query.where('taskFailures.companyId', '=', context.companyId))
    .orderBy('since')
    .orderBy('task')
    .execute();
  return rows.map((row) => ({
    ...row,
    since: isoTime(row.since),
    failedAt: isoTime(row.failedAt),
    detail: seesAll ? row.detail : null,
  }));
}

export const failedTasksAttention: AttentionSource = {
  position: 40,
  kind: 'failedTasks',
  permission: 'settings.view',
  link: failedTasksPath,
  count: async (context) => (await listFailedTasks(context)).length,
};
