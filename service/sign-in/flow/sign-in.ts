// Signing in to Lanyard itself: at the console, or on a hosted page.
import { factorsThatBegin, type FactorName } from '#contract/sign-in/factors';
import type { SignInStep } from '#contract/sign-in/sessions';
import { describeStation, provenStationKey, signingKey } from '#service/people/stations';
import { subjectOf, type UserRow } from '#service/people/users';
import { readSettings, strangerTo } from '#service/platform/companies';
import {
  anonymous,
  type AuditEntry,
  type Caller,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Destination, SignInRules } from '#service/sign-in/decision';
import {
  namesKnownOf,
  companyOfFlow,
  placeOf,
  staleSecret,
  startFlow,
} from '#service/sign-in/factors';
import { actorFor, browserSession, startSession } from '#service/sign-in/sessions';
import { demandOn, type EntryPoint } from './entry-point.ts';
import { isStrongestProof } from './fresh-factor.ts';
import { noteFamiliar } from './places.ts';

/** The caller of a sign-in step, who has no credential yet. */
export async function strangerAt(
  { runtime, request }: OpenCall,
  {
    flowId,
    companyHostName,
  }: { flowId?: string | undefined; companyHostName?: string | undefined },
): Promise<Caller> {
  const caller = flowId
    ? { companyId: await companyOfFlow(runtime.installation, flowId), actor: anonymous, request }
    : await strangerTo({ runtime, request }, companyHostName);
  return { ...caller, station: await describeStation(runtime.read(caller), signingKey(request)) };
}

/** The record of a sign-in that succeeded, at any entry point. */
export async function recordSignIn(
  context: WriteContext,
  user: UserRow,
  proven: FactorName[],
  detail: AuditEntry['detail'],
): Promise<void> {
  await noteFamiliar(context, user, String(detail?.address ?? placeOf(context.request).address));
  context.audit({
    event: 'signIn',
    actor: await actorFor(context, user),
    subject: subjectOf(user),
    detail: { factors: proven.join(), ...detail },
  });
}

/** Adding a factor to a session is no new sign-in, and does not make it last longer. */
async function timesCarriedOver(
  context: ReadContext,
  user: UserRow,
  proven: FactorName[],
  { notBefore }: Destination,
) {
  const earlier = await browserSession(context);
  if (earlier?.userId !== user.id || earlier.startedAt < notBefore) return {};
  const isAddedTo = proven.slice(0, -1).join() === earlier.factors;
  return isAddedTo ? { startedAt: earlier.startedAt, expiresAt: earlier.expiresAt } : {};
}

export async function consoleEntryPoint(
  rules: SignInRules,
  call: ReadContext,
): Promise<EntryPoint<SignInStep>> {
  const stationKey = signingKey(call.request) ?? '';
  const destination = await rules.destinationOf?.(call);
  const startedBy = destination?.key ?? stationKey;

  async function complete(
    context: WriteContext,
    user: UserRow,
    proven: FactorName[],
    detail: AuditEntry['detail'],
  ): Promise<SignInStep> {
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
        names: await namesKnownOf(context, user),
        hasExpired,
      };
    }

    await recordSignIn(context, user, proven, detail);
    // On the way to an application, the earlier factors may come from an old session.
    const justGiven = destination ? proven.slice(-1) : proven;
    const isProven = await isStrongestProof(context, rules.factors, user, justGiven);
    const opensLanyard = !destination || !(await demandOn(context, atLanyard, user, proven)).next;
    const { sessionId, ...tokens } = await startSession(context, user, {
      ...(destination && (await timesCarriedOver(context, user, proven, destination))),
      factors: proven.join(),
      provenAt: isProven ? context.now : null,
      opensLanyard: Number(opensLanyard),
    });
    await destination?.arrive(context, sessionId);
    return { state: 'signedIn', ...tokens };
  }

  const atLanyard: EntryPoint<SignInStep> = {
    ...rules,
    application: null,
    place: placeOf(call.request),
    startedBy,
    firstFactors: factorsThatBegin('lanyard'),
    isAtEmbeddedConsole: call.request?.fromLauncher ?? false,
    enrols: true,
    checkCaller: async (context) => stationKey && (await provenStationKey(context)),
    complete,
  };
  return destination ? { ...atLanyard, application: destination.application } : atLanyard;
}
