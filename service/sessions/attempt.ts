import { refusal, type Refusal } from '../../contract/core/index.ts';
import { isSecondFactor, type FactorName } from '../../contract/factors/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import type { AuditEntry, WriteContext } from '../core/index.ts';
import type { Rejection, Verdict } from '../factors/index.ts';
import { countFailedAttempt, findUser, isLocked, subjectOf, type UserRow } from '../users/index.ts';

export type AttemptFailure = Rejection | 'unknownUser' | 'accountLocked' | 'accountInactive';

export type Attempt =
  | { user: UserRow; deviceId: string | undefined; failure?: never }
  /** `wasRight` says that the answer itself was accepted, and the account was the obstacle. */
  | { user?: never; failure: AttemptFailure; wasRight: boolean };

/**
 * Settles one answer, with the lockout and the audit record of a failure. It runs in the company's
 * turn, so guesses that arrive together are counted one by one and the late ones meet the lock.
 */
export async function settleAttempt(
  context: WriteContext,
  attempt: {
    userId: string | undefined;
    factor: FactorName;
    verdict: Verdict;
    detail?: AuditEntry['detail'];
  },
): Promise<Attempt> {
  let deviceId: string | undefined;
  const rejection = await attempt.verdict(context, (used) => (deviceId = used));
  // Asking whether a push has been answered is not an attempt.
  if (rejection === 'stillWaiting') return { failure: rejection, wasRight: false };

  const user = attempt.userId ? await findUser(context, attempt.userId) : undefined;
  const fail = (failure: AttemptFailure): Attempt => {
    // The name that was typed is left out, because people type their password there by mistake.
    context.audit({
      subject: user && subjectOf(user),
      failure,
      detail: { factor: attempt.factor, ...attempt.detail },
    });
    return { failure, wasRight: rejection === null };
  };

  if (!user) return fail(rejection === 'badgeUnknown' ? rejection : 'unknownUser');
  if (isLocked(user, context.now)) return fail('accountLocked');
  if (rejection) {
    const failed = fail(rejection);
    if (rejection === 'wrongAnswer')
      await countFailedAttempt(context, user, { isCode: isSecondFactor(attempt.factor) });
    return failed;
  }
  return user.status === userStatus.active ? { user, deviceId } : fail('accountInactive');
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
  const isProven =
    failure === 'accountInactive' ||
    failure === 'temporaryExpired' ||
    failure === 'expiredInDirectory';
  return refusal(isProven ? failure : 'signInFailed');
}
