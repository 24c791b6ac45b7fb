import { id, line, operations, paging, rowsOf, z } from '../core/index.ts';
import { userSchema } from '../users/index.ts';

const alertSchema = z.object({
  alertId: z.string(),
  /** `fraud` is a push that its owner said was not theirs. */
  kind: z.enum(['fraud', 'unlockRequest']),
  user: userSchema,
  /** The application or the help-desk worker that the push was for. */
  askedBy: z.string().nullable(),
  address: z.string(),
  raisedAt: z.string(),
  resolution: z.object({ at: z.string(), by: z.string(), note: z.string().nullable() }).nullable(),
});

export type SecurityAlert = z.infer<typeof alertSchema>;

export const security = operations('security', {
  list: {
    route: 'POST /api/GetSecurityAlerts',
    summary: 'Fraud reports and requests to be unlocked, newest first',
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
    output: z.object({}),
  },
  requestUnlock: {
    route: 'POST /api/UnlockRequestToAdmin',
    summary: 'Ask the help desk to unlock an account. The answer is the same for any name',
    access: { audience: 'anyone' },
    audit: 'unlockRequested',
    bridge: 'open',
    input: z.strictObject({ companyHostName: line(253).optional(), userName: line(254).min(1) }),
    output: z.object({}),
  },
});
