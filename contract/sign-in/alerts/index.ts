import { userSchema } from '#contract/people/users';
import { id, line, operations, paging, rowsOf, z } from '#contract/platform/core';

const personKinds = z.enum([
  // A push that its owner said was not theirs.
  'fraud',
  'unlockRequest',
  // Wrong answers have paused one of their factors, from one kind of source.
  'guessing',
  // Their source removed them, and they stay because no other owner could sign in.
  'lastOwnerKept',
  // A file says that they have left, and its row could not be applied.
  'leaverKept',
  // Their source's change was applied without the part that `about` names.
  'partLeftOut',
]);

const companyKinds = z.enum([
  'spraying',
  'unknownBadges',
  'callsLimited',
  'directoryDown',
  'removalsHeld',
  'groupPartLeftOut',
]);

const alertSchema = z.object({
  alertId: z.string(),
  kind: z.enum([...personKinds.options, ...companyKinds.options]),
  /** Null for one that is not about a person. */
  user: userSchema.nullable(),
  /** The station, directory, application or factor concerned, in words. */
  about: z.string().nullable(),
  /** The application or the help-desk worker that a push was for. */
  askedBy: z.string().nullable(),
  /** Empty where no address is concerned. */
  address: z.string(),
  raisedAt: z.string(),
  resolution: z.object({ at: z.string(), by: z.string(), note: z.string().nullable() }).nullable(),
});

export type PersonAlertKind = z.infer<typeof personKinds>;
export type CompanyAlertKind = z.infer<typeof companyKinds>;
export type SecurityAlert = z.infer<typeof alertSchema>;

export const alerts = operations('security', {
  list: {
    route: 'POST /api/GetSecurityAlerts',
    summary: 'Security alerts, newest first. One that is not about a person has no user',
    access: { audience: 'member', permission: 'security.view' },
    input: z.strictObject({ state: z.enum(['open', 'resolved']).default('open'), ...paging }),
    output: rowsOf(alertSchema),
  },
  resolve: {
    route: 'POST /api/ResolveSecurityAlert',
    summary: 'Close an alert, saying what was done',
    access: { audience: 'member', permission: 'security.resolve' },
    audit: 'alertResolved',
    input: z.strictObject({ alertId: id, note: line(300).min(1) }),
  },
  requestUnlock: {
    route: 'POST /api/UnlockRequestToAdmin',
    summary: 'Ask the help desk to unlock an account. The answer is the same for any name',
    access: { audience: 'anyone' },
    audit: 'unlockRequested',
    bridge: 'open',
    input: z.strictObject({ companyHostName: line(253).optional(), userName: line(254).min(1) }),
  },
});
