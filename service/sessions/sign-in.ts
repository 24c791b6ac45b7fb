// Signing in to Lanyard itself: at the console, or on a hosted page.
import { refusal, type Refusal } from '../../contract/core/index.ts';
import {
  consoleFirstFactors,
  isSecondFactor,
  type FactorName,
} from '../../contract/factors/index.ts';
import type { SignInStep } from '../../contract/sessions/index.ts';
import { findCompanyId, readSettings } from '../companies/index.ts';
import {
  anonymous,
  type AuditEntry,
  type Caller,
  type OpenCall,
  type WriteContext,
} from '../core/index.ts';
import { companyOfFlow, placeOf, staleSecret, startFlow } from '../factors/index.ts';
import { describeStation, provenStationKey, signingKey } from '../stations/index.ts';
import { clearFailedAttempts, subjectOf, type UserRow } from '../users/index.ts';
import { isStrongestProof } from './fresh-factor.ts';
import type { SignInRules } from './ruling.ts';
import { actorFor, startSession } from './session.ts';
import type { Entrance } from './steps.ts';

/** The caller of a sign-in step, who has no credential yet. */
export async function strangerAt(
  { runtime, request }: OpenCall,
  {
    flowId,
    companyHostName,
  }: { flowId?: string | undefined; companyHostName?: string | undefined },
): Promise<Caller> {
  const companyId = flowId
    ? await companyOfFlow(runtime.installation, flowId)
    : await findCompanyId(runtime.installation, companyHostName);
  const caller = { companyId, actor: anonymous, request };
  return { ...caller, station: await describeStation(runtime.read(caller), signingKey(request)) };
}

/** The record of a sign-in that succeeded, at any entrance. */
export async function recordSignIn(
  context: WriteContext,
  user: UserRow,
  proven: FactorName[],
  detail: AuditEntry['detail'],
): Promise<void> {
  await clearFailedAttempts(context, user, { keepsCodes: !proven.some(isSecondFactor) });
  context.audit({
    event: 'signIn',
    actor: await actorFor(context, user),
    subject: subjectOf(user),
    detail: { factors: proven.join(), ...detail },
  });
}

export function consoleEntrance(rules: SignInRules, { request }: OpenCall): Entrance<SignInStep> {
  const startedBy = signingKey(request) ?? '';

  async function complete(
    context: WriteContext,
    user: UserRow,
    proven: FactorName[],
    detail: AuditEntry['detail'],
  ): Promise<SignInStep | Refusal> {
    const settings = await readSettings(context);
    const stale = await staleSecret(context, user, proven);
    if (stale) {
      const kind = stale.factor === 'pin' ? 'newPin' : 'newPassword';
      const flowId = await startFlow(context, {
        kind,
        userId: user.id,
        factors: proven,
        startedBy,
      });
      if (kind === 'newPin') return { state: 'pinNeeded', flowId, pinLength: settings.pinLength };
      const { hasExpired } = stale;
      return {
        state: 'passwordNeeded',
        flowId,
        userName: user.userName,
        policy: settings.password,
        hasExpired,
      };
    }

    if (!settings.isUserPortalEnabled && (await actorFor(context, user)).permissions.length === 0) {
      const factors = proven.join();
      context.audit({
        event: 'signIn',
        subject: subjectOf(user),
        failure: 'portalDisabled',
        detail: { factors, ...detail },
      });
      return refusal('portalDisabled');
    }
    await recordSignIn(context, user, proven, detail);
    const isProven = await isStrongestProof(context, rules.factors, user, proven);
    return { state: 'signedIn', ...(await startSession(context, user, { isProven })) };
  }

  return {
    ...rules,
    application: null,
    place: placeOf(request),
    startedBy,
    firstFactors: consoleFirstFactors,
    checkCaller: async (context) => startedBy && (await provenStationKey(context)),
    complete,
  };
}
