// Signing in to Lanyard itself: at the console, or on a hosted page.
import { type AuditEvent } from '#contract/platform/core';
import { factorsThatBegin, type FactorName } from '#contract/sign-in/factors';
import type { SignInStep } from '#contract/sign-in/sessions';
import { describeStation, provenStationKey, signingKey } from '#service/people/stations';
import { subjectOf, type UserRow } from '#service/people/users';
import { readSettings, strangerTo } from '#service/platform/companies';
import {
  anonymous,
  type AuditEntry,
  type Caller,
  type Commit,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import {
  companyOfFlow,
  lockOfFlow,
  namesKnownOf,
  placeOf,
  staleSecret,
  startFlow,
} from '#service/sign-in/factors';
import { actorFor, startSession } from '#service/sign-in/sessions';
import type { EntryPoint } from './entry-point.ts';
import { isStrongestProof } from './fresh-factor.ts';
import { noteFamiliar } from './places.ts';

declare module '#service/sign-in/decision' {
  interface SignInRules {
    /** Where single sign-on plugs in: the entry point that a call has named in place of Lanyard's. */
    namedEntryPoint?(
      rules: SignInRules,
      call: ReadContext,
    ): Promise<EntryPoint<SignInStep> | undefined>;
  }
}

/** The caller of a sign-in step, who has no credential yet. */
export async function strangerAt(
  { runtime, request }: OpenCall,
  {
    flowId,
    companyHostName,
  }: { flowId?: string | undefined; companyHostName?: string | undefined },
): Promise<Caller> {
  const caller = flowId
    ? { companyId: await companyOfFlow({ runtime, request }, flowId), actor: anonymous, request }
    : await strangerTo({ runtime, request }, companyHostName);
  return { ...caller, station: await describeStation(runtime.read(caller), signingKey(request)) };
}

/** A step that has no slow work, and concerns the flow's person alone. */
export async function writeInFlow<Value>(
  call: OpenCall,
  flowId: string,
  event: AuditEvent,
  commit: Commit<Value>,
): Promise<Value> {
  const caller = await strangerAt(call, { flowId });
  const lock = await lockOfFlow(call.runtime.read(caller), flowId);
  return call.runtime.write(caller, event, commit, lock);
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

/** The step that comes before any session, if their password or PIN cannot be kept. */
export async function staleSecretStep(
  context: WriteContext,
  user: UserRow,
  proven: FactorName[],
  startedBy: string,
): Promise<SignInStep | undefined> {
  const stale = await staleSecret(context, user, proven);
  if (!stale) return undefined;
  const { pinLength, password: policy } = await readSettings(context);
  const kind = stale.factor === 'pin' ? 'newPin' : 'newPassword';
  const flowId = await startFlow(context, { kind, userId: user.id, factors: proven, startedBy });
  if (kind === 'newPin') return { state: 'pinNeeded', flowId, pinLength };
  const [{ userName }, { hasExpired }, names] = [user, stale, await namesKnownOf(context, user)];
  return { state: 'passwordNeeded', flowId, userName, policy, names, hasExpired };
}

export function consoleEntryPoint(rules: SignInRules, call: ReadContext): EntryPoint<SignInStep> {
  const stationKey = signingKey(call.request) ?? '';
  return {
    ...rules,
    application: null,
    place: placeOf(call.request),
    startedBy: stationKey,
    firstFactors: factorsThatBegin('lanyard'),
    isAtEmbeddedConsole: call.request?.fromLauncher ?? false,
    enrols: true,
    checkCaller: async (context) => stationKey && (await provenStationKey(context)),

    async complete(context, user, proven, detail) {
      const stale = await staleSecretStep(context, user, proven, stationKey);
      if (stale) return stale;
      await recordSignIn(context, user, proven, detail);
      const isProven = await isStrongestProof(context, rules.factors, user, proven);
      const { tokens } = await startSession(context, user, {
        factors: proven.join(),
        provenAt: isProven ? context.now : null,
      });
      return { state: 'signedIn', ...tokens };
    },
  };
}

/** Where the sign-in steps of this call happen. */
export const entryPointOf = async (
  rules: SignInRules,
  call: ReadContext,
): Promise<EntryPoint<SignInStep>> =>
  (await rules.namedEntryPoint?.(rules, call)) ?? consoleEntryPoint(rules, call);
