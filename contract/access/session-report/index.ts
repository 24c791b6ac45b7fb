import { ipAddress } from '#contract/access/applications';
import {
  id,
  line,
  message,
  operations,
  paging,
  rowsOf,
  searchWords,
  time,
  z,
} from '#contract/platform/core';

export const sessionKind = z.enum(['console', 'browser', 'application']);

export const sessionSchema = z.object({
  sessionId: z.string(),
  kind: sessionKind,
  /** The caller's own, from which they are asking. */
  isCurrent: z.boolean(),
  uniqueUserId: z.string(),
  fullName: z.string(),
  userName: z.string(),
  /** Whom they are to the application, by a delegation. */
  actingFor: z.string().nullable(),
  application: z.string().nullable(),
  station: z.string().nullable(),
  browser: z.string().nullable(),
  address: z.string().nullable(),
  factors: z.array(z.string()),
  startedAt: z.string(),
  activeAt: z.string(),
  expiresAt: z.string(),
});

export type Session = z.infer<typeof sessionSchema>;

const sessionFilter = z.strictObject({
  /** In the person's name, user name or address. */
  search: line(254).nullish(),
  kind: sessionKind.optional(),
  uniqueUserId: id.optional(),
  applicationId: id.optional(),
  address: ipAddress.optional(),
  startedBefore: time.optional(),
});

export type SessionFilter = z.output<typeof sessionFilter>;

const mayEnd = { audience: 'member', permission: 'users.endSessions' } as const;

export const sessionReport = operations('sessionReport', {
  list: {
    route: 'POST /api/GetSessionReport',
    summary: 'Who is signed in now, and where. The newest come first',
    access: { audience: 'member', permission: 'sessions.view' },
    isPolled: true,
    input: sessionFilter.extend(paging),
    output: rowsOf(sessionSchema),
  },
  end: {
    route: 'POST /api/TerminateSession',
    summary: 'End one session, and those that were opened from it',
    access: mayEnd,
    audit: 'sessionsEnded',
    input: z.strictObject({ sessionId: id }),
  },
  endMatching: {
    route: 'POST /api/TerminateSessionsByFilter',
    summary: "End all that match, but for the caller's own and those of accounts above theirs",
    access: mayEnd,
    audit: 'sessionsEnded',
    input: sessionFilter
      .extend({ isEveryone: z.literal(true).optional() })
      .refine(
        ({ search, ...others }) =>
          searchWords(search ?? '').some((word) => /[\p{L}\d]/u.test(word)) ||
          Object.values(others).some(Boolean),
        message('fields', 'sessionFilter'),
      ),
    output: z.object({ ended: z.int(), leftAbove: z.int() }),
  },
});
