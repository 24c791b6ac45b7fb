import type { ApplicationKind } from '#contract/access/applications';
import {
  clearable,
  dayOrTime,
  id,
  ids,
  line,
  message,
  operations,
  paging,
  rowsOf,
  z,
} from '#contract/platform/core';

/** These check the person's own factors themselves, as for EPCS, and so nobody can stand in. */
const personalKinds: ApplicationKind[] = ['api', 'epic', 'ldap'];

export const canBeDelegated = (kind: ApplicationKind): boolean => !personalKinds.includes(kind);

export const longestDelegationDays = 366;

/** Fewer letters than this would let anyone page through the staff list. */
export const shortestDelegateSearch = 2;

const delegateSchema = z.object({
  kind: z.enum(['person', 'group']),
  id: z.string(),
  name: z.string(),
});

export type Delegate = z.infer<typeof delegateSchema>;

const namedApplication = z.object({ applicationId: z.string(), name: z.string() });

export const delegationState = z.enum(['active', 'upcoming', 'ended']);

export const delegationSchema = z.object({
  delegationId: z.string(),
  /** Whose applications they are. */
  uniqueUserId: z.string(),
  fullName: z.string(),
  delegate: delegateSchema,
  applications: z.array(namedApplication),
  startDate: z.string(),
  endDate: z.string(),
  state: delegationState,
  reason: z.string().nullable(),
  /** Who last saved it, when that was not the person themselves. */
  arrangedBy: z.string().nullable(),
});

export type Delegation = z.infer<typeof delegationSchema>;

const terms = z
  .strictObject({
    applicationIds: ids,
    startDate: dayOrTime,
    endDate: dayOrTime,
    reason: clearable(line(200)),
  })
  .superRefine(({ startDate, endDate }, context) => {
    const days = (Date.parse(endDate) - Date.parse(startDate)) / 86_400_000;
    const object = (problem: 'delegationDates' | 'delegationTooLong'): void =>
      context.addIssue({
        code: 'custom',
        path: ['endDate'],
        message: message('fields', problem, { days: longestDelegationDays }),
      });
    if (days < 0) object('delegationDates');
    if (days > longestDelegationDays) object('delegationTooLong');
  });

export type DelegationTerms = z.output<typeof terms>;

/** The caller, when it is left out. */
const whose = { uniqueUserId: id.optional() };

export const delegations = operations('delegations', {
  list: {
    route: 'POST /api/GetDelegations',
    summary: "Search the company's delegations by person, group and application",
    access: { audience: 'member', permission: 'applications.view' },
    input: z.strictObject({
      search: line(254).nullish(),
      state: delegationState.optional(),
      ...paging,
    }),
    output: rowsOf(delegationSchema),
  },
  own: {
    route: 'POST /api/GetOwnDelegations',
    summary:
      'The delegations that the caller has given, and those given to them that have not ended',
    access: { audience: 'person' },
    output: z.object({ given: z.array(delegationSchema), received: z.array(delegationSchema) }),
  },
  applications: {
    route: 'POST /api/GetDelegableApplications',
    summary: "The applications that a person can delegate. Another's need `applications.view`",
    access: { audience: 'person' },
    whileSwitched: 'inCustomer',
    input: z.strictObject(whose),
    output: z.object({ rows: z.array(namedApplication) }),
  },
  findDelegates: {
    route: 'POST /api/FindDelegates',
    summary: 'A few active people and groups whose names match, to delegate to',
    access: { audience: 'person' },
    whileSwitched: 'inCustomer',
    input: z.strictObject({ search: line(254).default('') }),
    output: z.object({ rows: z.array(delegateSchema.extend({ note: z.string().nullable() })) }),
  },
  add: {
    route: 'POST /api/SaveUserDelegation',
    summary:
      'Let a person or a group open applications for the caller. Doing so for another needs `applications.edit` and `users.resetPassword`',
    access: { audience: 'person' },
    whileSwitched: 'inCustomer',
    audit: 'delegationAdded',
    needsFreshFactor: true,
    input: terms.safeExtend({
      ...whose,
      delegate: z.strictObject({ kind: delegateSchema.shape.kind, id }),
    }),
    output: delegationSchema,
  },
  edit: {
    route: 'POST /api/UpdateDelegation',
    summary: "Replace a delegation's applications, dates and reason, and read its group afresh",
    access: { audience: 'person' },
    whileSwitched: 'inCustomer',
    audit: 'delegationEdited',
    needsFreshFactor: true,
    input: terms.safeExtend({ delegationId: id }),
    output: delegationSchema,
  },
  delete: {
    route: 'POST /api/DeleteDelegation',
    summary: "End delegations at once. Another's need `applications.edit`",
    access: { audience: 'member' },
    audit: 'delegationDeleted',
    input: z.strictObject({ uniqueDelegationList: ids }),
  },
});
