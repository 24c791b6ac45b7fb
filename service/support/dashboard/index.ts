import type { ParsedInputOf, Permission } from '#contract/platform/core';
import { dashboard, type Slices } from '#contract/support/dashboard';
import type { Feature } from '#service/feature';
import { userTable } from '#service/people/imports';
import {
  countPeople,
  isPresent,
  markCounter,
  onlyAdministrators,
  pageOfUsers,
  presentPeople,
  type UserQuery,
} from '#service/people/users';
import { withTimes } from '#service/platform/companies';
import {
  type AttentionSource,
  countOf,
  handle,
  hours,
  sumOverTime,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { exportable } from '#service/platform/exports';
import { markedHolders, type Factors } from '#service/sign-in/factors';
import { dropOldCounts, signInsByApplication } from './applications.ts';
import { directoryAttention } from './attention.ts';
import { signInsByDay } from './sign-ins.ts';

export { countApplicationSignIn } from './applications.ts';

/** Counts some things by kind, for a chart. */
export type SliceSource = (context: ReadContext) => Promise<Slices>;

export interface DashboardExtensions {
  attention: AttentionSource[];
  factors: Factors;
  mobileDevices: SliceSource[];
  endpoints: SliceSource[];
}

const newestFirst = { sort: 'createdAt', descending: true } as const;

async function spanOf(context: ReadContext, input: ParsedInputOf<typeof dashboard.newArrivals>) {
  const { startDate, endDate } = await withTimes(context, input);
  const end = endDate ? Date.parse(endDate) : context.now;
  return { start: startDate ? Date.parse(startDate) : end - hours(24), end };
}

const arrivals = (
  context: ReadContext,
  { start, end }: { start: number; end: number },
): UserQuery =>
  presentPeople(context).where('createdAt', '>=', start).where('createdAt', '<=', end);

async function slicesFrom(context: ReadContext, sources: SliceSource[]): Promise<Slices> {
  const slices = (await Promise.all(sources.map((source) => source(context)))).flat();
  return [...Map.groupBy(slices, ({ name }) => name)]
    .map(([name, parts]) => ({ name, count: parts.reduce((sum, { count }) => sum + count, 0) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

const holdersOfEach =
  (factors: Factors): SliceSource =>
  async (context) => {
    const count = await markCounter(context);
    const slices = [];
    for (const [name, factor] of Object.entries(factors))
      slices.push({ name, count: await count([markedHolders(factor)]) });
    return slices;
  };

export function dashboardHandlers(extensions: DashboardExtensions): Handler[] {
  return [
    handle(dashboard.details, async (_, context) => {
      const may = (permission: Permission): boolean =>
        context.actor.permissions.includes(permission);
      const everyone = presentPeople(context);
      return {
        totalUsers: may('users.view') ? await countPeople(context, isPresent) : null,
        totalGroups: may('groups.view') ? await countOf(context.db.selectFrom('groups')) : null,
        totalAdmins: may('administrators.view')
          ? await countOf(await onlyAdministrators(context, everyone))
          : null,
        mobileDevices: await slicesFrom(context, extensions.mobileDevices),
        factors: await slicesFrom(context, [holdersOfEach(extensions.factors)]),
        endpoints: await slicesFrom(context, extensions.endpoints),
      };
    }),

    handle(dashboard.attention, async (_, context) => {
      const rows = extensions.attention
        .filter(({ permission }) => context.actor.permissions.includes(permission))
        .map(async (source) => ({ ...source, count: await source.count(context) }));
      return { rows: (await Promise.all(rows)).filter(({ count }) => count > 0) };
    }),

    handle(dashboard.newArrivals, async (input, context) => {
      const span = await spanOf(context, input);
      const total = await sumOverTime(context, 'arrivals', span, (start, end) =>
        countOf(arrivals(context, { start, end })),
      );
      return pageOfUsers(context, arrivals(context, span), { ...input, ...newestFirst }, total);
    }),

    handle(dashboard.signIns, signInsByDay),

    handle(dashboard.applications, signInsByApplication),
  ];
}

const newArrivalsExport = exportable(
  dashboard.newArrivals,
  'new-arrivals',
  async (context, input) =>
    userTable(context, arrivals(context, await spanOf(context, input)), newestFirst),
);

export const dashboardFeature: Feature = {
  tables: { applicationSignIns: 'later' },
  personalTables: ['applicationSignIns'],
  start: ({ rules, users }) => ({
    exports: [newArrivalsExport],
    scheduledTasks: { oldCounts: dropOldCounts },
    attention: directoryAttention(users, rules.decide),
  }),
};
