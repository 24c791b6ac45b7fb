import { isRefusal, refusal, type ParsedInputOf, type Refusal } from '../../contract/core/index.ts';
import { isFallback } from '../../contract/factors/index.ts';
import {
  commandFor,
  credentialOriginOf,
  type Credential,
  type launcher,
  type Permit,
  type ProofNeeded,
} from '../../contract/launcher/index.ts';
import { isAssigned } from '../applications/index.ts';
import type { AuditEntry, ReadContext, WriteContext } from '../core/index.ts';
import { delegatorsOf, recordActingFor } from '../delegations/index.ts';
import { challengesFor, placeOf } from '../factors/index.ts';
import { provenInSession, whereabouts, type SignInRules } from '../sessions/index.ts';
import { requireApprovedStation } from '../stations/index.ts';
import { findUser, fullName, signedInUser, subjectOf, type UserRow } from '../users/index.ts';
import { stillWanted } from './proofs.ts';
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

async function refuseIfHosted({ db, actor }: ReadContext, { name }: Target): Promise<void> {
  const sessions = db.selectFrom('sessions').select('isHosted');
  const session = await sessions.where('id', '=', actor.sessionId ?? '').executeTakeFirst();
  if (session?.isHosted !== 0) throw refusal('launchNeedsConsole', { application: name });
}

async function refuseUnlessEntitled(context: ReadContext, attempt: Attempt): Promise<void> {
  const { user, holder, target } = attempt;
  const { row, name: application } = target;
  if (row?.status === 'inactive') throw refusal('applicationInactive', { application });
  if (holder.id !== user.id) {
    const delegators = row ? await delegatorsOf(context, user, row) : [];
    if (!delegators.some(({ id }) => id === holder.id))
      throw refusal('delegationNotInForce', { application });
  } else if (row && !(await isAssigned(context, row, user)))
    throw refusal('launchNotAssigned', { application });
}

async function meetPolicy(
  context: ReadContext,
  { policy, factors }: SignInRules,
  { user, holder, target, detail }: Attempt,
): Promise<ProofNeeded | undefined> {
  const where = {
    application: { id: target.id, name: target.name },
    place: placeOf(context.request),
  };
  const ruling = await policy(context, { user, ...where });
  // Someone who is denied an application cannot get round that by sending another.
  const holders =
    holder.id === user.id ? ruling : await policy(context, { user: holder, ...where });
  const denial = [ruling, holders].find(({ isDenied }) => isDenied);
  detail.decidedBy = (denial ?? ruling).decidedBy ?? undefined;
  if (denial) throw refusal('policyDenied');

  const proven = await provenInSession(context);
  const wanted = stillWanted(ruling, proven);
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
  await refuseIfHosted(context, attempt.target);
  attempt.detail.decidedBy = await rules.objectionHere?.(context, attempt.user);
  if (attempt.detail.decidedBy) throw refusal('keptOutHere');
  await refuseUnlessEntitled(context, attempt);
  if (settings.kind === 'thickClient' || settings.kind === 'bridge')
    attempt.detail.program = commandFor(settings, allowedPrograms, userName).program;
  else if (settings.kind !== 'web' && settings.kind !== 'rpa')
    throw refusal('applicationOfOtherKind', { application: name });

  const needed = await meetPolicy(context, rules, attempt);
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
