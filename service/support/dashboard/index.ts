import type { ParsedInputOf, Permission } from '#contract/platform/core';
import { dashboard, type Slices } from '#contract/support/dashboard';
import type { Feature } from '#service/feature';
import { userTable } from '#service/people/imports';
import {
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
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { exportable } from '#service/platform/exports';
import type { Factors } from '#service/sign-in/factors';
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

function arrivals(
  context: ReadContext,
  { startDate, endDate }: ParsedInputOf<typeof dashboard.newArrivals>,
): UserQuery {
  const end = endDate ? Date.parse(endDate) : context.now;
  return presentPeople(context)
    .where('createdAt', '>=', startDate ? Date.parse(startDate) : end - hours(24))
    .where('createdAt', '<=', end);
}

async function slicesFrom(context: ReadContext, sources: SliceSource[]): Promise<Slices> {
  const slices = (await Promise.all(sources.map((source) => source(context)))).flat();
  return [...Map.groupBy(slices, ({ name }) => name)]
    .map(([name, parts]) => ({ name, count: parts.reduce((sum, { count }) => sum + count, 0) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

function holdersOfEach(factors: Factors): SliceSource[] {
  return Object.entries(factors).map(([name, factor]) => async (context) => [
    {
      name,
      count: await countOf(presentPeople(context).where('id', 'in', factor.holders(context))),
    },
  ]);
}

export function dashboardHandlers(extensions: DashboardExtensions): Handler[] {
  return [
    handle(dashboard.details, async (_, context) => {
      const may = (permission: Permission): boolean =>
        context.actor.permissions.includes(permission);
      const everyone = presentPeople(context);
      return {
        totalUsers: may('users.view') ? await countOf(everyone) : null,
        totalGroups: may('groups.view') ? await countOf(context.db.selectFrom('groups')) : null,
        totalAdmins: may('administrators.view')
          ? await countOf(await onlyAdministrators(context, everyone))
          : null,
        mobileDevices: await slicesFrom(context, extensions.mobileDevices),
        factors: await slicesFrom(context, holdersOfEach(extensions.factors)),
        endpoints: await slicesFrom(context, extensions.endpoints),
      };
    }),

    handle(dashboard.attention, async (_, context) => {
      const rows = extensions.attention
        .filter(({ permission }) => context.actor.permissions.includes(permission))
        .map(async (source) => ({ ...source, count: await source.count(context) }));
      return { rows: (await Promise.all(rows)).filter(({ count }) => count > 0) };
    }),

    handle(dashboard.newArrivals, async (input, context) =>
      pageOfUsers(context, arrivals(context, await withTimes(context, input)), {
        ...input,
        ...newestFirst,
      }),
    ),

    handle(dashboard.signIns, signInsByDay),

    handle(dashboard.applications, signInsByApplication),
  ];
}

const newArrivalsExport = exportable(
  dashboard.newArrivals,
  'new-arrivals',
  async (context, input) =>
    userTable(context, arrivals(context, await withTimes(context, input)), newestFirst),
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
