import {
  commandFor,
  credentialOriginOf,
  type Credential,
  type launcher,
  type Permit,
  type ProofNeeded,
} from '#contract/access/launcher';
import { isRefusal, refusal, type ParsedInputOf, type Refusal } from '#contract/platform/core';
import { isFallback } from '#contract/sign-in/factors';
import { recordActingFor } from '#service/access/delegations';
import { requireApprovedStation } from '#service/people/stations';
import { findUser, fullName, signedInUser, subjectOf, type UserRow } from '#service/people/users';
import type { AuditEntry, ReadContext, WriteContext } from '#service/platform/core';
import { stillWanted, type Decision, type SignInRules } from '#service/sign-in/decision';
import { challengesFor, placeOf } from '#service/sign-in/factors';
import { whereabouts } from '#service/sign-in/flow';
import { ownSession, provenInSession } from '#service/sign-in/sessions';
import { findTarget, type Target } from './target.ts';
import { readCredential } from './vault.ts';
import { trustedBy } from './withholding.ts';

type Request = ParsedInputOf<typeof launcher.open>;

interface Attempt {
  user: UserRow;
  /** The person that it is opened as: the user, or someone who delegated it to them. */
  holder: UserRow;
  target: Target;
  /** For the record, whichever way it ends. Each check adds what it learns. */
  detail: NonNullable<AuditEntry['detail']>;
}

async function decideOn(
  context: ReadContext,
  { decide }: SignInRules,
  { user, holder, target, detail }: Attempt,
): Promise<Decision> {
  const decision = await decide(context, {
    user,
    actingFor: holder,
    application: { id: target.id, name: target.name },
    place: placeOf(context.request),
    isAtEmbeddedConsole: (await ownSession(context)).isAtEmbeddedConsole === 1,
  });
  const { denial, decidedBy } = decision;
  detail.decidedBy = decidedBy ?? undefined;
  if (!denial) return decision;
  throw refusal(denial === 'notAssigned' ? 'launchNotAssigned' : denial, {
    application: target.name,
  });
}

async function proofNeededFor(
  context: ReadContext,
  { factors }: SignInRules,
  { user, detail }: Attempt,
  decision: Decision,
): Promise<ProofNeeded | undefined> {
  const proven = await provenInSession(context);
  // A badge is taken only at sign-in.
  const wanted = (await stillWanted(decision, proven))?.filter((name) => name !== 'badge');
  detail.factors = (wanted?.filter((name) => !isFallback(name)) ?? proven).join();
  if (!wanted) return undefined;

  const challenges = await challengesFor(context, factors, user, wanted);
  if (challenges.length === 0)
    throw refusal(wanted.length > 0 ? 'factorNotEnrolled' : 'firstFactorNotAllowed');
  return { state: 'proofNeeded', challenges };
}

async function releaseCredential(
  context: WriteContext,
  { factors }: SignInRules,
  { user, holder, target, detail }: Attempt,
): Promise<Credential | ProofNeeded | null> {
  const origin = credentialOriginOf(target.settings);
  if (!origin) return null;
  detail.origin = origin;
  // Otherwise one stolen password, or a delegate with a script, would read the rest.
  await requireApprovedStation(context).catch((error: unknown) => {
    throw isRefusal(error, 'stationNotApproved') ? refusal('launchNeedsStation') : error;
  });
  const found = await readCredential(context, { userId: holder.id, targetId: target.id, origin });
  if (found && !found.isWithheld) return found.credential;
  const details = { application: target.name, name: fullName(holder) };
  if (holder.id !== user.id)
    throw refusal(found ? 'vaultWithheldForDelegator' : 'vaultEmptyForDelegator', details);
  if (!found) throw refusal('vaultEmpty', details);

  const trusted = trustedBy(found);
  if ((await provenInSession(context)).some((name) => trusted.includes(name)))
    return found.credential;
  const challenges = await challengesFor(context, factors, user, trusted);
  if (challenges.length === 0) throw refusal('vaultWithheld', details);
  return { state: 'proofNeeded', challenges };
}

async function permitFor(
  context: WriteContext,
  rules: SignInRules,
  attempt: Attempt,
  allowedPrograms: string[],
): Promise<Permit | ProofNeeded> {
  const { name, settings } = attempt.target;
  const { userName } = attempt.holder;
  if ((await ownSession(context)).isHosted)
    throw refusal('launchNeedsConsole', { application: name });
  attempt.detail.decidedBy = await rules.objectionHere?.(context, attempt.user);
  if (attempt.detail.decidedBy) throw refusal('keptOutHere');
  const decision = await decideOn(context, rules, attempt);
  if (settings.kind === 'thickClient' || settings.kind === 'bridge')
    attempt.detail.program = commandFor(settings, allowedPrograms, userName).program;
  else if (settings.kind !== 'web' && settings.kind !== 'rpa')
    throw refusal('applicationOfOtherKind', { application: name });

  const needed = await proofNeededFor(context, rules, attempt, decision);
  if (needed) return needed;
  const credential = await releaseCredential(context, rules, attempt);
  if (credential && 'challenges' in credential) return credential;
  return { state: 'permitted', name, settings, userName, credential };
}

/** No factor is given here, so unlike a sign-in this leaves the count of failed attempts alone. */
export async function openApplication(
  context: WriteContext,
  rules: SignInRules,
  { applicationId, actingFor, allowedPrograms }: Request,
): Promise<Permit | ProofNeeded | Refusal> {
  const user = await signedInUser(context);
  const subject = subjectOf(user);
  context.concerns(subject);
  const target = await findTarget(context, applicationId);
  const holder = actingFor ? await findUser(context, actingFor) : user;
  const isDelegated = holder.id !== user.id;
  const detail = {
    ...whereabouts({ application: target, place: placeOf(context.request) }),
    ...(isDelegated && { actingFor: subjectOf(holder).name, actingForId: holder.id }),
  };

  try {
    const step = await permitFor(context, rules, { user, holder, target, detail }, allowedPrograms);
    if (step.state === 'proofNeeded') return step;
    if (isDelegated) await recordActingFor(context, user, holder, target);
    context.audit({ subject, detail });
    return step;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    context.audit({ subject, failure: error.failure.error, detail });
    return error;
  }
}
