import { userSchema } from '#contract/people/users';
import { operations, paging, period, rowsOf, timeZone, z } from '#contract/platform/core';

const slices = z.array(z.object({ name: z.string(), count: z.int() }));

export type Slices = z.infer<typeof slices>;

export const newArrivalsPageSize = 5;

export const dashboard = operations('dashboard', {
  details: {
    route: 'GET /api/GetNewDashboardDetails',
    summary:
      'Totals, and phones, factors and endpoints by kind. A total that is not allowed is null',
    access: { audience: 'member', permission: 'dashboard.view' },
    output: z.object({
      totalUsers: z.int().nullable(),
      totalGroups: z.int().nullable(),
      totalAdmins: z.int().nullable(),
      mobileDevices: slices,
      factors: slices,
      endpoints: slices,
    }),
  },
  attention: {
    route: 'GET /api/GetNeedsAttention',
    summary: 'What is waiting for someone, as far as the caller may see it',
    access: { audience: 'member', permission: 'dashboard.view' },
    output: z.object({
      rows: z.array(z.object({ kind: z.string(), count: z.int(), link: z.string() })),
    }),
  },
  newArrivals: {
    route: 'POST /api/Getnewarrivals',
    summary: 'The people added between two times: by default, in the past 24 hours',
    access: { audience: 'member', permission: 'users.view' },
    input: z.strictObject({
      ...period,
      page: paging.page,
      pageSize: z.int().min(1).max(1000).default(newArrivalsPageSize),
    }),
    output: rowsOf(userSchema),
  },
  applications: {
    route: 'POST /api/GetApplicationsAuthentications',
    summary: 'Successful sign-ins to each application in the last days, the most used first',
    access: { audience: 'member', permission: 'dashboard.view' },
    input: z.strictObject({ days: z.int().min(1).max(90).default(30) }),
    output: z.object({
      rows: z.array(z.object({ applicationId: z.string(), name: z.string(), count: z.int() })),
    }),
  },
  signIns: {
    route: 'POST /api/GetSignInsOverTime',
    summary: 'Successful and refused sign-ins on each of the last days, today included',
    access: { audience: 'member', permission: 'dashboard.view' },
    input: z.strictObject({
      days: z.int().min(1).max(90).default(14),
      /** By default, the company's. */
      timeZone: timeZone.optional(),
    }),
    output: z.object({
      rows: z.array(z.object({ day: z.string(), succeeded: z.int(), refused: z.int() })),
    }),
  },
});
