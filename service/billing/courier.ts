import {
  countOf,
  minutes,
  serviceActor,
  type Courier,
  type ReadContext,
  type Runtime,
} from '../core/index.ts';
import { nextTryAt, recordOutcome, sendCharge } from './charges.ts';
import { startRenewalIfDue } from './renewal.ts';

const mostInOneRound = 20;

/** Couriers go out after every commit, and nothing here is as pressing as that. */
const restMs = 1000;

async function askAfterCharges(runtime: Runtime, stopping: AbortSignal): Promise<void> {
  const { installation } = runtime;
  const due = installation.selectFrom('charges').selectAll().where('dueAt', '<=', runtime.clock());
  for (const charge of await due.orderBy('dueAt').limit(mostInOneRound).execute()) {
    if (stopping.aborted) return;
    const isClaimed = await installation
      .updateTable('charges')
      .set({ dueAt: nextTryAt(charge.startedAt, runtime.clock()) })
      .where((row) => row.and({ nonce: charge.nonce, dueAt: charge.dueAt }))
      .returning('nonce')
      .executeTakeFirst();
    if (!isClaimed) continue;
    const caller = { companyId: charge.companyId, actor: serviceActor };
    const outcome = await sendCharge(runtime.read(caller), charge, stopping);
    await runtime.transact(caller, undefined, (context) => recordOutcome(context, charge, outcome));
  }
}

async function startRenewals(runtime: Runtime): Promise<void> {
  const due = await runtime.installation
    .selectFrom('subscriptions')
    .innerJoin('companies', 'companies.companyId', 'subscriptions.companyId')
    .select('subscriptions.companyId')
    // A company that is shut out is not billed meanwhile.
    .where('companies.status', '=', 'active')
    .where('dueAt', '<=', runtime.clock())
    .orderBy('dueAt')
    .limit(mostInOneRound)
    .execute();
  for (const { companyId } of due)
    await runtime.transact({ companyId, actor: serviceActor }, undefined, startRenewalIfDue);
}

export function billingCourier(): Courier {
  let lastRoundAt = 0;
  return async (runtime, stopping) => {
    if (Math.abs(runtime.clock() - lastRoundAt) < restMs) return;
    await startRenewals(runtime);
    lastRoundAt = runtime.clock();
    await askAfterCharges(runtime, stopping);
  };
}

export function countStuckCharges({ installation, now }: ReadContext): Promise<number> {
  const waiting = installation.selectFrom('charges').where('dueAt', 'is not', null);
  return countOf(waiting.where('startedAt', '<', now - minutes(10)));
}
