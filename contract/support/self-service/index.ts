import { sessionSchema } from '#contract/access/session-report';
import { badgeIdSchema, badgeSchema } from '#contract/methods/badges';
import { auditRecordSchema } from '#contract/people/audit';
import { id, operations, pageSize, z, type AuditEvent } from '#contract/platform/core';
import { factorAnswer } from '#contract/sign-in/factors';

export const activityEvents = [
  'signIn',
  'signOut',
  'lockedSessionEnded',
  'ownSessionsEnded',
  'accountLocked',
  'accountUnlocked',
  'factorSet',
  'factorRemoved',
  'passwordChanged',
  'passwordReset',
  'badgeEnrolled',
  'badgeReplaced',
  'badgeLost',
  'badgeRemoved',
  'phoneLost',
  'fraudReported',
  'ownerRescued',
  'delegationAdded',
  'delegationEdited',
  'delegationDeleted',
  'delegationUsed',
] as const satisfies AuditEvent[];

/** Less than the audit log has: what the help desk noted about a person is not for them to read. */
const activitySchema = auditRecordSchema
  .pick({ sequence: true, at: true, event: true, outcome: true, station: true })
  .extend({
    factors: z.array(z.string()),
    application: z.string().nullable(),
    address: z.string().nullable(),
    /** Set where someone else did it. */
    by: z.string().nullable(),
  });

export type Activity = z.infer<typeof activitySchema>;

const forOneself = { access: { audience: 'person' } } as const;

export const selfService = operations('selfService', {
  sessions: {
    route: 'GET /api/GetMySessions',
    summary: 'Where the signed-in person is signed in',
    ...forOneself,
    output: z.object({ rows: z.array(sessionSchema) }),
  },
  endSessions: {
    route: 'POST /api/EndMySessions',
    summary: 'End one of their other sessions, or all of them',
    ...forOneself,
    audit: 'ownSessionsEnded',
    input: z.strictObject({ sessionId: id.optional() }),
    output: z.object({ ended: z.int() }),
  },
  activity: {
    route: 'POST /api/GetMyActivity',
    summary: 'Their sign-ins and the changes to their factors, newest first',
    ...forOneself,
    input: z.strictObject({ before: z.int().min(1).optional(), pageSize }),
    output: z.object({ rows: z.array(activitySchema), next: z.int().nullable() }),
  },
  setPin: {
    route: 'POST /api/ChangeMyPin',
    summary:
      'Set their PIN, and end their other sessions. With `currentPin`, it goes on counting for EPCS',
    ...forOneself,
    needsFreshFactor: true,
    audit: 'factorSet',
    input: z.strictObject({ newPin: factorAnswer, currentPin: factorAnswer.optional() }),
  },
  removeAddress: {
    route: 'POST /api/StopMyCodes',
    summary: 'Stop codes to their mobile number or their mail address',
    ...forOneself,
    needsFreshFactor: true,
    audit: 'factorRemoved',
    input: z.strictObject({ factor: z.enum(['sms', 'email']) }),
  },
  badges: {
    route: 'GET /api/GetMyBadges',
    summary: 'Their badges',
    ...forOneself,
    output: z.object({ rows: z.array(badgeSchema) }),
  },
  enrolBadge: {
    route: 'POST /api/EnrollMyIdentifier',
    summary: 'Enrol a badge that they have tapped at an approved station',
    ...forOneself,
    needsFreshFactor: true,
    audit: 'badgeEnrolled',
    input: badgeIdSchema,
  },
  reportBadgeLost: {
    route: 'POST /api/ReportMyBadgeLost',
    summary: 'Say that one of their badges is lost. It stops working at once',
    ...forOneself,
    audit: 'badgeLost',
    input: z.strictObject({ badgeId: id }),
  },
});
