// One run for one application: claim it, send what has changed, and say when the next is due.
import { randomUUID } from 'node:crypto';
import { failureOf, isRefusal, type AuditEvent } from '#contract/platform/core';
import { findApplication } from '#service/access/applications';
import { reachOf } from '#service/platform/companies';
import {
  hours,
  minutes,
  serviceActor,
  type ReadContext,
  type Runtime,
} from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';
import { sendGroups } from './groups.ts';
import { sendPeople } from './people.ts';
import { tokenOwner, type Provisioner } from './provisioner.ts';
import { Remote, RemoteRefusal } from './remote.ts';
import type { Run } from './run.ts';

/** Longer than a request may take. Another instance takes over when it has run out. */
const claimLastsMs = minutes(2);
const firstWaitMs = 30_000;
const longestWaitMs = { outage: minutes(30), refusal: hours(6), askedFor: hours(24) };
const mostFollowedSingly = 1000;

/** These name, as their subject, the one person whose account may have to change. */
const aboutOne: AuditEvent[] = [
  'userAdded',
  'userEdited',
  'userActivated',
  'userDeactivated',
  'userDeleted',
  'userRestored',
  'accountLocked',
  'accountUnlocked',
  'groupJoined',
  'groupLeft',
  'groupEdited',
];

const aboutMany: AuditEvent[] = [
  'groupDeleted',
  'applicationEdited',
  'applicationAssigned',
  'applicationUnassigned',
  'ruleSaved',
  'ruleMoved',
  'ruleDeleted',
  'networkSaved',
  'policySaved',
  'policyDeleted',
];

export type Candidate = Provisioner & { companyId: string; sequence: number };

class ClaimLost extends Error {}

/** The audit log is the outbox, so no write has to do anything for provisioning. Undefined is everyone. */
async function changedPeople({ db }: ReadContext, { seenSequence, sequence }: Candidate) {
  const news = await db
    .selectFrom('auditRecords')
    .select(['event', 'subjectId'])
    .where('sequence', '>', seenSequence)
    .where('sequence', '<=', sequence)
    .where('outcome', '=', 'success')
    .where('event', 'in', [...aboutOne, ...aboutMany])
    .limit(mostFollowedSingly)
    .execute();
  const isWide = news.some(({ event }) => aboutMany.includes(event as AuditEvent));
  if (isWide || news.length === mostFollowedSingly) return undefined;
  return news.map(({ subjectId }) => subjectId ?? '');
}

/** The end of a lock leaves no record in the log, so a run is booked for it. */
async function nextLockEnd({ db, now }: ReadContext): Promise<number | null> {
  const { at } = await db
    .selectFrom('users')
    .select((from) => from.fn.min('lockedUntil').as('at'))
    .where('lockReason', 'is not', null)
    .where('lockedUntil', '>', now)
    .executeTakeFirstOrThrow();
  return at;
}

function waitAfter(failedRuns: number, outage: unknown, now: number): number {
  const longest = outage ? longestWaitMs.outage : longestWaitMs.refusal;
  const asked = (outage instanceof RemoteRefusal && outage.retryAfter) || '';
  const askedMs = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - now;
  if (askedMs > 0) return Math.min(askedMs, longestWaitMs.askedFor);
  return Math.min(firstWaitMs * 2 ** failedRuns, longest);
}

function outcomeOf(before: Candidate, { tally, clock }: Run, isWhole: boolean, outage: unknown) {
  const now = clock();
  const done = { claim: null, heldUntil: 0, seenSequence: before.sequence, lastRunAt: now };
  if (!outage && tally.failed === 0)
    return isWhole ? { ...done, dueAt: null, failedRuns: 0, problem: null } : done;
  // A new failure begins with a short wait, however long an old one has been failing.
  const failedRuns = isWhole ? before.failedRuns : 0;
  const dueAt = now + waitAfter(failedRuns, outage, now);
  const problem = outage ? failureOf(outage).message : (tally.firstProblem ?? null);
  return { ...done, dueAt, heldUntil: outage ? dueAt : 0, failedRuns: failedRuns + 1, problem };
}

export async function runFor(
  runtime: Runtime,
  decide: Decide,
  candidate: Candidate,
  stopping: AbortSignal,
) {
  const { companyId, applicationId } = candidate;
  const caller = { companyId, actor: serviceActor };
  const context = runtime.read(caller);
  const rowIn = ({ db }: ReadContext) =>
    db.updateTable('provisioners').where('applicationId', '=', applicationId);

  const isDue = [candidate.dueAt, candidate.lockEndsAt].some(
    (at) => at !== null && at <= context.now,
  );
  const only = isDue ? undefined : await changedPeople(context, candidate);
  if (only?.length === 0)
    return void (await rowIn(context).set({ seenSequence: candidate.sequence }).execute());

  const claim = randomUUID();
  const provisioner = await rowIn(context)
    .set({ claim, heldUntil: context.now + claimLastsMs })
    .where('heldUntil', '<=', context.now)
    .where('isEnabled', '=', 1)
    .returningAll()
    .executeTakeFirst();
  if (!provisioner) return;
  const ownRow = (within = context) => rowIn(within).where('claim', '=', claim);

  const renewClaim = async (): Promise<void> => {
    const heldUntil = runtime.clock() + claimLastsMs;
    const renewed = await ownRow().set({ heldUntil }).returning('claim').executeTakeFirst();
    if (!renewed) throw new ClaimLost();
  };
  const run: Run = {
    context,
    clock: runtime.clock,
    stopping,
    provisioner,
    application: await findApplication(context, applicationId),
    tally: { sent: 0, failed: 0 },
    remote: new Remote({
      url: provisioner.url,
      token: context.keyring.open(provisioner.sealedToken, tokenOwner(applicationId)),
      reach: await reachOf(context),
      signal: stopping,
      beforeEach: renewClaim,
    }),
  };

  // The settings may have been saved between the look and the claim.
  const scope = provisioner.dueAt === candidate.dueAt ? only : undefined;
  let outage: unknown;
  try {
    await sendPeople(run, decide, scope);
    if (provisioner.sendsGroups) await sendGroups(run);
  } catch (error) {
    outage = error;
  }
  if (stopping.aborted) return void (await ownRow().set({ claim: null, heldUntil: 0 }).execute());

  const wasOwn = await runtime.transact(caller, 'provisioningRan', async (writing) => {
    const outcome = {
      ...outcomeOf(candidate, run, !scope, outage),
      lockEndsAt: await nextLockEnd({ ...writing, now: context.now }),
    };
    if (!(await ownRow(writing).set(outcome).returning('claim').executeTakeFirst())) return false;
    const { sent, failed } = run.tally;
    const { id, name } = run.application;
    if (isDue || sent + failed > 0)
      writing.audit({ subject: { id, name }, detail: { sent, failed } });
    return true;
  });
  if (wasOwn && outage instanceof Error && !isRefusal(outage)) throw outage;
}
