import type { AuditRecord } from '../../contract/audit/index.ts';
import { auditEvents, type AuditEvent, type OutputOf } from '../../contract/core/index.ts';
import type { FactorName } from '../../contract/factors/index.ts';
import { helpDesk, type Remedy } from '../../contract/help-desk/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import { matchingRecords, newestOf } from '../audit/index.ts';
import { pauseEnd } from '../biometrics/index.ts';
import { days, handle, isoTime, type Handler, type ReadContext } from '../core/index.ts';
import { temporaryPasswordEnd, type Factors } from '../factors/index.ts';
import { findUser, isLocked, restorableUntil, sourceOf, type UserRow } from '../users/index.ts';

type Diagnosis = OutputOf<typeof helpDesk.diagnose>;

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

const onPhone = ['push', 'visualPush', 'totp', 'sms', 'call'];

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
      return isLocked(user, now) ? 'unlock' : null;
    case 'accountInactive':
      return user.status === userStatus.inactive ? 'activate' : null;
    case 'stationNotApproved':
      return later.some((record) => String(record.detail.factors).includes('badge'))
        ? null
        : 'approveStation';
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

async function recentAttempts(context: ReadContext, user: UserRow): Promise<Diagnosis['attempts']> {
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

async function obstaclesOf(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<Diagnosis['obstacles']> {
  if (user.status === userStatus.deleted)
    return [{ obstacle: 'deleted', remedy: restorableUntil(user, context.now) ? 'restore' : null }];

  const has = async (name: FactorName): Promise<boolean> =>
    (await factors[name].challenge(context, user)) !== null;
  const [password, pin, badge] = [await has('password'), await has('pin'), await has('badge')];
  const obstacles: Diagnosis['obstacles'] = [];
  if (user.status === userStatus.inactive)
    obstacles.push({ obstacle: 'inactive', remedy: 'activate' });
  if (isLocked(user, context.now)) obstacles.push({ obstacle: 'locked', remedy: 'unlock' });
  if (((await temporaryPasswordEnd(context, user)) ?? Infinity) <= context.now)
    obstacles.push({ obstacle: 'temporaryExpired', remedy: 'resetPassword' });
  for (const kind of ['face', 'palm'] as const)
    if ((await has(kind)) && (await pauseEnd(context, user, kind)))
      obstacles.push({ obstacle: `${kind}Paused`, remedy: 'temporaryCode' });
  if (badge && !pin) obstacles.push({ obstacle: 'badgeWithoutPin', remedy: 'setPin' });
  if (!badge && !password && !(await has('passkey')))
    obstacles.push({ obstacle: 'noWayIn', remedy: 'resetPassword' });
  return obstacles;
}

export function helpDeskHandlers(factors: Factors): Handler[] {
  return [
    handle(helpDesk.diagnose, async ({ uniqueUserId }, context) => {
      const user = await findUser(context, uniqueUserId);
      const obstacles = await obstaclesOf(context, factors, user);
      const attempts = await recentAttempts(context, user);
      if (!(await sourceOf(context, user))?.keepsPasswords) return { obstacles, attempts };
      // Their password is reset in their directory, and they may need none here.
      return {
        obstacles: obstacles.filter(({ remedy }) => remedy !== 'resetPassword'),
        attempts: attempts.map((one) =>
          one.remedy === 'resetPassword' ? { ...one, remedy: null } : one,
        ),
      };
    }),
  ];
}
