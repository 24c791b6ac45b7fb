import { refusal, type Refusal } from '#contract/platform/core';
import { factorTraits, type FactorName } from '#contract/sign-in/factors';
import {
  countFailedAttempt,
  findUser,
  isLockedByHand,
  subjectOf,
  whyOut,
  type UserRow,
} from '#service/people/users';
import {
  allRows,
  minutes,
  personLookup,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Rejection, Verdict } from '#service/sign-in/factors';
import { openSession, type Source } from './places.ts';

export type AttemptFailure = Rejection | 'unknownUser' | 'accountLocked' | 'accountInactive';

export type Attempt =
  | { user: UserRow; deviceId: string | undefined; failure?: never }
  /** `wasRight` says that the answer itself was accepted, and the account was the obstacle. */
  | { user?: never; failure: AttemptFailure; wasRight: boolean };

const wrongAnswersOf = personLookup(
  (db, userId) =>
    db.selectFrom('wrongAnswers').selectAll().where('userId', '=', userId).orderBy('lastAt'),
  allRows,
);

/** One that began while the clock was ahead is over, or it would last for as long again. */
const isInForce = (row: { lastAt: number; pausedUntil: number | null }, now: number): boolean =>
  (row.pausedUntil ?? 0) > now && row.lastAt <= now + minutes(1);

/** The factors that wrong answers have stopped for now, each with where. */
export async function pausesOf(context: ReadContext, user: UserRow) {
  const rows = await wrongAnswersOf(context, user.id);
  return rows.filter((row) => isInForce(row, context.now));
}

export async function isPaused(
  context: ReadContext,
  user: UserRow | undefined,
  factor: FactorName,
  { source }: Source = openSession,
): Promise<boolean> {
  if (!user?.lockedUntil) return false;
  const { guessedAs } = factorTraits[factor];
  return (await pausesOf(context, user)).some(
    (row) => row.guessed === guessedAs && row.source === source,
  );
}

export async function hasFailedAt(
  context: ReadContext,
  user: UserRow,
  factor: FactorName,
  { source }: Source,
): Promise<boolean> {
  const rows = await wrongAnswersOf(context, user.id);
  return rows.some(
    (row) => row.source === source && row.guessed === factorTraits[factor].guessedAs,
  );
}

/**
 * Settles one answer, with the lockout and the audit record of a failure. It runs under the person's
 * lock, so guesses that arrive together are counted one by one, and late ones meet the pause.
 */
export async function settleAttempt(
  context: WriteContext,
  attempt: {
    userId: string | undefined;
    factor: FactorName;
    verdict: Verdict;
    /** Left out inside a session. */
    from?: Source;
    detail?: AuditEntry['detail'];
  },
): Promise<Attempt> {
  const { userId, factor, from: { source, sourceName } = openSession } = attempt;
  const guessed = factorTraits[factor].guessedAs;
  const key = userId && guessed && { userId, guessed, source };
  const earlier =
    key &&
    (await wrongAnswersOf(context, key.userId)).find(
      (row) => row.guessed === guessed && row.source === source,
    );

  let deviceId: string | undefined;
  // During a pause the answer is not judged at all, so that a right code is not used up.
  const rejection =
    earlier && isInForce(earlier, context.now)
      ? 'accountLocked'
      : await attempt.verdict(context, (used) => (deviceId = used));
  // Asking whether a push has been answered is not an attempt.
  if (rejection === 'stillWaiting') return { failure: rejection, wasRight: false };

  const user = userId ? await findUser(context, userId) : undefined;
  const fail = (failure: AttemptFailure): Attempt => {
    // The name that was typed is left out, because people type their password there by mistake.
    context.audit({
      subject: user && subjectOf(user),
      failure,
      detail: { factor, ...attempt.detail },
    });
    return { failure, wasRight: rejection === null };
  };
  if (!user) return fail(rejection === 'badgeUnknown' ? rejection : 'unknownUser');
  if (isLockedByHand(user, context.now)) return fail('accountLocked');

  if (rejection) {
    const failed = fail(rejection);
    const isLast = rejection === 'nearDirectoryLock';
    if ((rejection === 'wrongAnswer' || isLast) && guessed) {
      const count = earlier ? earlier.count : 0;
      await countFailedAttempt(context, user, { guessed, source, sourceName, count }, { isLast });
    }
    return failed;
  }

  if (earlier)
    await context.db
      .deleteFrom('wrongAnswers')
      .where((row) => row.and(key))
      .execute();
  const out = whyOut(user, context.now);
  return out ? fail(out) : { user, deviceId };
}

/** What a person who is known already is told about a failed answer. */
export function refusalForKnownPerson(failure: AttemptFailure, field = 'answer'): Refusal {
  switch (failure) {
    case 'accountLocked':
    case 'accountInactive':
    case 'factorNotEnrolled':
    case 'stillWaiting':
    case 'promptDenied':
    case 'promptExpired':
    case 'directoryDown':
    case 'lockedInDirectory':
    case 'nearDirectoryLock':
    case 'disabledInDirectory':
    case 'expiredInDirectory':
      return refusal(failure);
    default:
      return refusal(failure === 'codeUsed' ? failure : 'wrongAnswer', {}, field);
  }
}

/**
 * Until a first factor is proven there is one message. A locked account keeps to it even for the
 * right password, or guessing could go on through the lock.
 */
export function refusalForStranger(
  factor: FactorName,
  { failure, wasRight }: { failure: AttemptFailure; wasRight: boolean },
): Refusal {
  if (factor === 'provider')
    return wasRight ? refusalForKnownPerson(failure) : refusal('idpSignInFailed');
  if (factor === 'badge' || factor === 'passkey')
    return wasRight ? refusalForKnownPerson(failure) : refusal(`${factor}SignInFailed`);
  // It says that the name exists, which is a small price for not sending a ward to reset passwords.
  if (failure === 'directoryDown') return refusal(failure);
  const isProven =
    failure === 'accountInactive' ||
    failure === 'temporaryExpired' ||
    failure === 'expiredInDirectory';
  return refusal(isProven ? failure : 'signInFailed');
}
