// A person's recent sign-in attempts, each with what would mend it.
import type { AuditRecord } from '#contract/people/audit';
import { userStatus } from '#contract/people/users';
import { auditEvents, type AuditEvent } from '#contract/platform/core';
import { factorsWhere } from '#contract/sign-in/factors';
import type { Diagnosis, Remedy } from '#contract/support/help-desk';
import { matchingRecords, newestOf } from '#service/people/audit';
import { isLocked, type UserRow } from '#service/people/users';
import { days, isoTime, type ReadContext } from '#service/platform/core';

const mostAttemptsShown = 5;

const renewals: Record<string, Remedy> = {
  password: 'resetPassword',
  pin: 'setPin',
  badge: 'enrolBadge',
};

const badgeEvents: AuditEvent[] = [
  'badgeEnrolled',
  'badgeConfirmed',
  'badgeReplaced',
  'badgeLent',
  'badgeTransferred',
];

/** The factor that a record is about: the one that failed, was missing, or has been set. */
function factorOf({ event, detail }: AuditRecord): string {
  if (event === 'passwordReset' || event === 'passwordChanged') return 'password';
  return badgeEvents.includes(event as AuditEvent)
    ? 'badge'
    : String(detail.factor ?? detail.factors);
}

const onPhone: readonly string[] = factorsWhere(({ carrier }) => carrier === 'phone');

/** `names` has the factor that failed, or those of which the person has none. */
function renewalOf(names: string[], isMissing: boolean): Remedy {
  const renewal = names.map((name) => renewals[name]).find(Boolean);
  const needsPhone = isMissing && names.some((name) => onPhone.includes(name));
  return renewal ?? (needsPhone ? 'enrolPhone' : 'temporaryCode');
}

/** `later` is what has succeeded for this person since the attempt. */
function remedyFor(
  attempt: AuditRecord,
  later: AuditRecord[],
  user: UserRow,
  now: number,
): Remedy | null {
  switch (attempt.reason) {
    case 'accountLocked':
    case 'nearDirectoryLock':
      return isLocked(user, now) ? 'unlock' : null;
    case 'accountInactive':
      return user.status === userStatus.inactive ? 'activate' : null;
    case 'stationNotApproved':
      return later.some((record) => String(record.detail.factors).includes('badge'))
        ? null
        : 'approveStation';
    case 'mailNotEnough':
    case 'enrolmentNotHere':
      return later.some(({ event }) => event === 'signIn') ? null : 'temporaryCode';
    case 'policyDenied':
    case 'firstFactorNotAllowed':
      return later.some(({ event }) => event === 'signIn') ? null : 'reviewPolicy';
    case 'wrongAnswer':
    case 'temporaryExpired':
    case 'factorNotEnrolled':
    case 'badgeNotUsable': {
      const names = factorOf(attempt).split(',');
      const remedy = renewalOf(names, attempt.reason === 'factorNotEnrolled');
      const mending = remedy === 'temporaryCode' ? [...names, remedy] : names;
      const used = later.flatMap((record) => factorOf(record).split(','));
      return mending.some((name) => used.includes(name)) ? null : remedy;
    }
    default:
      return null;
  }
}

export async function recentAttempts(
  context: ReadContext,
  user: UserRow,
): Promise<Diagnosis['attempts']> {
  const telling: AuditEvent[] = [
    'signIn',
    'identityConfirmed',
    'factorSet',
    'passwordReset',
    'passwordChanged',
  ];
  const types = [...telling, ...badgeEvents].map((event) => auditEvents[event].type);
  const since = { subjectId: user.id, startDate: isoTime(context.now - days(30)) };
  const records = await newestOf(
    matchingRecords(context, since).where('eventType', 'in', types),
    200,
  );

  const attempts: Diagnosis['attempts'] = [];
  const later: AuditRecord[] = [];
  for (const record of records) {
    // A wrong answer at the lock screen, or at Change password, counts towards a lock as well.
    if (record.event === 'signIn' || record.reason === 'wrongAnswer') {
      const run = attempts.at(-1);
      const isAlike =
        run?.record.reason === record.reason && factorOf(run.record) === factorOf(record);
      if (isAlike) run.times += 1;
      else attempts.push({ record, times: 1, remedy: remedyFor(record, later, user, context.now) });
    }
    if (record.outcome === 'success') later.push(record);
  }
  return attempts.slice(0, mostAttemptsShown);
}
