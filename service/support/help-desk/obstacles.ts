// What keeps a person out now, or in part.
import { userStatus } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { factorsThatBegin, type FactorName } from '#contract/sign-in/factors';
import type { Diagnosis } from '#contract/support/help-desk';
import { pauseEnd } from '#service/methods/biometrics';
import { isLockedByHand, restorableUntil, sourceOf, type UserRow } from '#service/people/users';
import { minutes, networkOf, type ReadContext } from '#service/platform/core';
import { alertsThatAre } from '#service/sign-in/alerts';
import type { SignInRules } from '#service/sign-in/decision';
import { temporaryPasswordEnd, type Factors } from '#service/sign-in/factors';
import { hasFailedFrom, isFamiliar, isSlowed, pausesOf, prospectsOf } from '#service/sign-in/flow';

type Obstacles = Diagnosis['obstacles'];

async function ofAccount(context: ReadContext, user: UserRow): Promise<Obstacles> {
  const obstacles: Obstacles = [];
  if (user.status === userStatus.inactive)
    obstacles.push({ obstacle: 'inactive', remedy: 'activate' });

  const pauses = (await pausesOf(context, user)).map(({ guessed, sourceName }) =>
    message('guessed', guessed, { source: sourceName }),
  );
  if (isLockedByHand(user, context.now)) obstacles.push({ obstacle: 'locked', remedy: 'unlock' });
  else if (pauses.length > 0)
    obstacles.push({ obstacle: 'locked', remedy: 'unlock', about: pauses.join('; ') });
  return obstacles;
}

async function ofFactors(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<Obstacles> {
  const has = async (name: FactorName): Promise<boolean> =>
    (await factors[name].challenge(context, user)) !== null;
  const [password, pin, badge] = [await has('password'), await has('pin'), await has('badge')];

  const obstacles: Obstacles = [];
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

/** What the access decision holds against them at Lanyard itself. */
async function ofDecision(
  context: ReadContext,
  { factors, decide }: SignInRules,
  user: UserRow,
  attempts: Diagnosis['attempts'],
): Promise<Obstacles> {
  const anywhere = await decide(context, { user, application: null, place: null });
  const { denial, decidedBy } = anywhere;
  if (denial === 'policyDenied')
    return [{ obstacle: denial, remedy: 'reviewPolicy', about: decidedBy ?? undefined }];
  if (denial === 'portalDisabled') return [{ obstacle: denial, remedy: 'reviewSettings' }];
  if (denial === 'subscriptionExpired') return [{ obstacle: denial, remedy: null }];

  // A workflow may be demanded only in some places, so this goes by where they last tried.
  const last = attempts[0]?.record;
  const place = last && {
    address: String(last.detail.address ?? last.sourceIp ?? ''),
    userAgent: String(last.detail.userAgent ?? ''),
  };
  const decision = place ? await decide(context, { user, application: null, place }) : anywhere;
  if (decision.denial || (!place && decidedBy && !decision.needsTwo)) return [];

  const entryPoint = { openers: factorsThatBegin('lanyard'), enrols: true };
  const { outcome, held } = await prospectsOf(context, factors, { user, decision, ...entryPoint });
  const isStuck = outcome === 'lacksFactors' && held.includes('password');
  return isStuck ? [{ obstacle: 'secondFactorMissing', remedy: 'temporaryCode' }] : [];
}

/** Trouble that is not theirs alone, and that has raised an alert. */
async function ofSurroundings(
  context: ReadContext,
  user: UserRow,
  attempts: Diagnosis['attempts'],
): Promise<Obstacles> {
  const refusedAt = attempts
    .filter(({ record }) => record.reason === 'tooManyGuesses')
    .map(({ record }) => networkOf(String(record.detail.address ?? record.sourceIp)));
  const isTheirs = async (origin: string): Promise<boolean> =>
    refusedAt.includes(origin) ||
    (await isFamiliar(context, origin, user)) ||
    hasFailedFrom(context, origin, user);

  const alerts = await alertsThatAre(context, 'open')
    .select(['kind', 'about', 'raisedAt'])
    .where('kind', 'in', ['spraying', 'callsLimited', 'directoryDown'])
    .execute();
  const source = await sourceOf(context, user);

  const obstacles: Obstacles = [];
  for (const { kind, raisedAt, ...alert } of alerts) {
    const about = alert.about ?? '';
    if (kind === 'spraying' && (await isTheirs(about)) && (await isSlowed(context, about)))
      obstacles.push({ obstacle: 'addressSlowed', remedy: 'reviewAlerts', about });
    if (kind === 'callsLimited' && raisedAt > context.now - minutes(15))
      obstacles.push({ obstacle: kind, remedy: 'reviewAlerts', about });
    if (kind === 'directoryDown' && source?.keepsPasswords && source.name === about)
      obstacles.push({ obstacle: kind, remedy: 'reviewDirectory', about });
  }
  return obstacles;
}

export async function obstaclesOf(
  context: ReadContext,
  rules: SignInRules,
  user: UserRow,
  attempts: Diagnosis['attempts'],
): Promise<Obstacles> {
  if (user.status === userStatus.deleted)
    return [{ obstacle: 'deleted', remedy: restorableUntil(user, context.now) ? 'restore' : null }];

  return [
    ...(await ofAccount(context, user)),
    ...(await ofDecision(context, rules, user, attempts)),
    ...(await ofFactors(context, rules.factors, user)),
    ...(await ofSurroundings(context, user, attempts)),
  ];
}
