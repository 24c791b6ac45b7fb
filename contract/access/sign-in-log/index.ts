import { ipAddress, lanyardItself } from '#contract/access/applications';
import { browserName, systemName } from '#contract/access/policies';
import { audit } from '#contract/people/audit';
import { id, operations, periodInOrder, z } from '#contract/platform/core';

export const signInSchema = z.object({
  /** Its number in the audit log. */
  sequence: z.int(),
  at: z.string(),
  /** Null when the name or the badge was nobody's. */
  uniqueUserId: z.string().nullable(),
  person: z.string().nullable(),
  /** Whose application it was, under a delegation. */
  actingFor: z.string().nullable(),
  /** Null for the console and the hosted pages. */
  applicationId: z.string().nullable(),
  application: z.string().nullable(),
  /** Those that were given, or for a refusal the ones that it was about. */
  factors: z.array(z.string()),
  outcome: z.enum(['success', 'failure']),
  reason: z.string().nullable(),
  /** The person's. */
  address: z.string().nullable(),
  /** The application's own, where one made the call. */
  callerAddress: z.string().nullable(),
  station: z.string().nullable(),
  userAgent: z.string().nullable(),
  browser: browserName.nullable(),
  system: systemName.nullable(),
  decidedBy: z.string().nullable(),
  isSample: z.boolean(),
});

export type SignIn = z.infer<typeof signInSchema>;

const { startDate, endDate, outcome, before, pageSize } = audit.list.input.shape;

const signInFilter = z
  .strictObject({
    startDate,
    endDate,
    outcome,
    uniqueUserId: id.optional(),
    applicationId: z.union([z.literal(lanyardItself), id]).optional(),
    address: ipAddress.optional(),
    before,
    pageSize,
  })
  .refine(...periodInOrder);

export type SignInFilter = z.output<typeof signInFilter>;

export const signInLog = operations('signInLog', {
  list: {
    route: 'POST /api/AuthenticationLog',
    summary: 'Sign-ins and refused attempts, newest first',
    access: { audience: 'member', permission: 'audit.view' },
    input: signInFilter,
    output: z.object({
      rows: z.array(signInSchema),
      /** The `before` of the next page, or null on the last. */
      next: z.int().nullable(),
      /** Set when a search by application or address stopped here, before its page was full. */
      searchedBackTo: z.string().nullable(),
    }),
  },
  ofApplication: {
    route: 'GET /api/getapplicationTransaction/{applicationId}',
    summary: "An application's latest sign-ins and refused attempts",
    access: { audience: 'member', permission: 'applications.view' },
    input: z.strictObject({ applicationId: id }),
    output: z.object({ rows: z.array(signInSchema) }),
  },
  get: {
    route: 'POST /api/AuthenticationlogDetails',
    summary: 'One sign-in or refused attempt',
    access: { audience: 'member', permission: 'audit.view' },
    input: audit.get.input,
    output: signInSchema,
  },
});
