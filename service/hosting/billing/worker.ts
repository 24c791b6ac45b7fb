import { timeZoneOf } from '#service/platform/companies';
import {
  countOf,
  hours,
  minutes,
  serviceActor,
  wallTimeIn,
  type Worker,
  type InstallationDb,
  type ReadContext,
  type Runtime,
} from '#service/platform/core';
import { nextTryAt, recordOutcome, sendCharge } from './charges.ts';
import { startRenewalIfDue } from './renewal.ts';

const mostInOneRound = 20;

/** Workers go out after every commit, and nothing here is as pressing as that. */
const restMs = 1000;

type DueCharge = Awaited<ReturnType<typeof dueCharges>>[number];

async function askAfter(runtime: Runtime, charge: DueCharge, stopping: AbortSignal): Promise<void> {
  const isClaimed = await runtime.installation
    .updateTable('charges')
    .set({ dueAt: nextTryAt(charge.startedAt, runtime.clock()) })
    .where((row) => row.and({ nonce: charge.nonce, dueAt: charge.dueAt }))
    .returning('nonce')
    .executeTakeFirst();
  if (!isClaimed) return;
  const caller = { companyId: charge.companyId, actor: serviceActor };
  const outcome = await sendCharge(runtime.read(caller), charge, stopping);
  await runtime.transact(caller, undefined, (context) => recordOutcome(context, charge, outcome));
}

function dueCharges({ installation, clock }: Runtime) {
  const due = installation.selectFrom('charges').selectAll().where('dueAt', '<=', clock());
  return due.orderBy('dueAt').limit(mostInOneRound).execute();
}

/** No zone's day begins sooner than this before UTC's. */
const mostAheadOfUtc = hours(14);

export async function dueRenewals(
  installation: InstallationDb,
  now: number,
): Promise<{ companyId: string }[]> {
  const nearlyDue = await installation
    .selectFrom('subscriptions')
    .innerJoin('companies', 'companies.companyId', 'subscriptions.companyId')
    .select(['subscriptions.companyId', 'dueAt', 'settings'])
    // A company that is shut out is not billed meanwhile.
    .where('companies.status', '=', 'active')
    .where('dueAt', '<=', now + mostAheadOfUtc)
    // The restored books may lack payments and cancellations that came after the backup.
    .where((row) =>
      row.not(
        row.exists(
          row
            .selectFrom('companies as seller')
            .select('seller.companyId')
            .where('seller.runsInstallation', '=', 1)
            .where('seller.unreviewedSince', 'is not', null),
        ),
      ),
    )
    .orderBy('dueAt')
    .execute();
  return nearlyDue
    .filter((row) => (row.dueAt ?? 0) <= wallTimeIn(timeZoneOf(row), now))
    .slice(0, mostInOneRound);
}

export function billingWorker(): Worker {
  let lastRoundAt = 0;
  return async (runtime, stopping) => {
    if (Math.abs(runtime.clock() - lastRoundAt) < restMs) return;
    // Thrown at the end, so that one company's fault holds up no other's renewal.
    const faults: unknown[] = [];
    const keep = (fault: unknown): void => void faults.push(fault);
    const { now, settledNow } = await runtime.clockWatch.look();
    for (const { companyId } of await dueRenewals(runtime.installation, settledNow))
      await runtime
        .transact({ companyId, actor: serviceActor }, undefined, startRenewalIfDue)
        .catch(keep);
    lastRoundAt = now;
    for (const charge of await dueCharges(runtime))
      if (!stopping.aborted) await askAfter(runtime, charge, stopping).catch(keep);
    if (faults.length > 0) throw faults[0];
  };
}

export function countStuckCharges({ installation, now }: ReadContext): Promise<number> {
  const waiting = installation.selectFrom('charges').where('dueAt', 'is not', null);
  return countOf(waiting.where('startedAt', '<', now - minutes(10)));
}
