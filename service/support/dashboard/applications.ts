// The log has no index by application, so each one's sign-ins are also counted by the hour.
import type { OutputOf, ParsedInputOf } from '#contract/platform/core';
import type { dashboard } from '#contract/support/dashboard';
import { applicationWithId } from '#service/access/applications';
import {
  days,
  defer,
  hours,
  type Reaction,
  type ReadContext,
  type ScheduledTask,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    applicationSignIns: { applicationId: string; hour: number; count: number };
  }
}

const longestSpan = days(90);

const hourOf = (time: number): number => Math.floor(time / hours(1));

export const countApplicationSignIn: Reaction = async (context, { detail }) => {
  const applicationId = detail?.applicationId;
  // It may be a person's own, or just deleted.
  if (typeof applicationId !== 'string' || !(await applicationWithId(context, applicationId)))
    return;
  const counting = context.db
    .insertInto('applicationSignIns')
    .values({ applicationId, hour: hourOf(context.now), count: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(['applicationId', 'hour'])
        .doUpdateSet((row) => ({ count: row('applicationSignIns.count', '+', 1) })),
    );
  // Every sign-in to the application changes this row, so it is held only while the log is.
  await defer(context.db, counting);
};

export const dropOldCounts: ScheduledTask = async ({ db, now }) => {
  await db
    .deleteFrom('applicationSignIns')
    .where('hour', '<', hourOf(now - longestSpan))
    .execute();
};

export async function signInsByApplication(
  input: ParsedInputOf<typeof dashboard.applications>,
  { db, now }: ReadContext,
): Promise<OutputOf<typeof dashboard.applications>> {
  const rows = await db
    .selectFrom('applicationSignIns')
    .innerJoin('applications', 'applications.id', 'applicationSignIns.applicationId')
    .select(({ fn }) => ['applicationId', 'name', fn.sum<number | string>('count').as('count')])
    .where('hour', '>=', hourOf(now - days(input.days)))
    .groupBy(['applicationId', 'name'])
    .execute();
  const counted = rows.map((row) => ({ ...row, count: Number(row.count) }));
  return { rows: counted.sort((a, b) => b.count - a.count || a.name.localeCompare(b.name)) };
}
