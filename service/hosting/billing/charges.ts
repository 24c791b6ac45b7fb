// A charge is stored before it is sent, and is then sent under the same nonce until the gateway says
// how it ended. A second click, a time-out and a crash therefore all come to one charge.
import { randomUUID } from 'node:crypto';
import { v5 as nameBasedUuid } from 'uuid';
import { paymentStatuses, paymentTypes } from '#contract/hosting/billing';
import { message, refusal } from '#contract/platform/core';
import {
  countOf,
  days,
  hours,
  minutes,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { customerOf, findSubscription } from './account.ts';
import { findCard, keepForRenewals, readCards } from './cards.ts';
import type { ChargeOutcome, ChargeRequest } from './gateway.ts';
import { httpGateway } from './http-gateway.ts';
import {
  figuresOf,
  findInvoice,
  refuseIfUnconfirmed,
  subjectOfInvoice,
  unpaidInvoices,
  type StoredInvoice,
} from './invoices.ts';
import { readGateway } from './seller.ts';
import { byCredit, settle } from './settle.ts';

export interface ChargeRow {
  nonce: string;
  invoiceId: string;
  /** Counts up for each invoice. */
  attempt: number;
  state: ChargeOutcome['state'];
  gatewayUrl: string;
  /** Null once the charge has ended. */
  sealedRequest: string | null;
  note: string | null;
  startedAt: number;
  /** When it is sent again, while it is pending. */
  dueAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    charges: ChargeRow;
  }
}

const renewalNamespace = '6f0d1c52-8a3b-4f7e-9d14-2b7c5e90a6d3';

export interface CardChoice {
  cardId?: string | undefined;
  paymentToken?: string | undefined;
  savesCard?: boolean;
}

/** The waits grow with the charge's age, from half a minute to an hour. */
export const nextTryAt = (startedAt: number, now: number): number =>
  now + Math.min(Math.max(now - startedAt, minutes(0.5)), hours(1));

export function pendingCharge(
  { db }: ReadContext,
  invoiceId: string,
): Promise<ChargeRow | undefined> {
  const charges = db.selectFrom('charges').selectAll().where('invoiceId', '=', invoiceId);
  return charges.where('state', '=', 'pending').executeTakeFirst();
}

async function sourceFor(
  context: ReadContext,
  choice: CardChoice,
): Promise<ChargeRequest['source']> {
  const { cardId, paymentToken, savesCard = false } = choice;
  if (paymentToken) return { paymentToken, savesCard };
  const card = cardId ? await findCard(context, cardId) : (await readCards(context))[0];
  if (!card) throw refusal('noCard');
  return { token: card.token };
}

/**
 * A renewal's follows from the company, the period that it renews and the attempt. One that is sent
 * again after a restore is then known to the gateway, which does not charge it twice.
 */
async function nonceFor(context: ReadContext, { quote }: StoredInvoice): Promise<string> {
  if (quote.kind !== 'renewal') return randomUUID();
  const { periodEnd } = await findSubscription(context);
  const used = await context.db.selectFrom('charges').select('nonce').execute();
  for (let attempt = 0; ; attempt += 1) {
    const nonce = nameBasedUuid(`${context.companyId} ${periodEnd} ${attempt}`, renewalNamespace);
    if (used.every((charge) => charge.nonce !== nonce)) return nonce;
  }
}

/** Whether it is a renewal that had fallen due by the last restore. */
async function mayRepeat(context: ReadContext, { quote }: StoredInvoice): Promise<boolean> {
  const restore = await context.db.selectFrom('lastRestores').selectAll().executeTakeFirst();
  if (quote.kind !== 'renewal' || !restore) return false;
  return ((await findSubscription(context)).periodEnd ?? Infinity) <= restore.restoredAt + days(1);
}

/** Gives the charge to send, which may be one that was begun before, or null if none is needed. */
export async function beginCharge(
  context: WriteContext,
  invoice: StoredInvoice,
  choice: CardChoice,
): Promise<ChargeRow | null> {
  const { db, keyring, now } = context;
  const { invoiceId, paymentStatus, totalAmount: cents } = invoice;
  const { number: invoiceNumber, total } = figuresOf(invoice);
  if (paymentStatus === paymentStatuses.paid) return null;
  if (paymentStatus === paymentStatuses.void) throw refusal('invoiceVoid', figuresOf(invoice));
  const begun = await pendingCharge(context, invoiceId);
  if (begun) return begun;
  refuseIfUnconfirmed(await unpaidInvoices(context));
  if (cents === 0) return settle(context, invoice, byCredit).then(() => null);

  const gateway = await readGateway(context);
  if (!gateway) throw refusal('noGateway');
  const [nonce, source] = [await nonceFor(context, invoice), await sourceFor(context, choice)];
  const customer = await customerOf(context);
  const request: ChargeRequest = {
    nonce,
    cents,
    invoiceNumber,
    customer,
    source,
    mayRepeat: await mayRepeat(context, invoice),
  };
  const charge: ChargeRow = {
    ...{ nonce, invoiceId, state: 'pending', note: null, gatewayUrl: gateway.url },
    attempt: await countOf(db.selectFrom('charges').where('invoiceId', '=', invoiceId)),
    sealedRequest: keyring.seal(JSON.stringify(request), nonce),
    ...{ startedAt: now, dueAt: nextTryAt(now, now) },
  };
  await db.insertInto('charges').values(charge).execute();
  context.audit({ event: 'chargeSent', subject: subjectOfInvoice(invoice), detail: { total } });
  return charge;
}

/** With no transaction open. */
export async function sendCharge(
  context: ReadContext,
  { nonce, gatewayUrl, sealedRequest }: ChargeRow,
  stopping?: AbortSignal,
): Promise<ChargeOutcome> {
  const gateway = await readGateway(context);
  // Another gateway has never seen the nonce, and would charge again.
  if (gateway?.url !== gatewayUrl)
    return { state: 'pending', note: message('gatewayFaults', 'changed') };
  const request = JSON.parse(context.keyring.open(sealedRequest ?? '', nonce)) as ChargeRequest;
  return httpGateway(gateway).charge(request, stopping);
}

/** For one that the operator has found was never made. No card was declined. */
export async function abandonCharge({ db }: WriteContext, { nonce }: ChargeRow): Promise<void> {
  const note = message('gatewayFaults', 'dropped');
  await db
    .updateTable('charges')
    .set({ state: 'declined', note, sealedRequest: null, dueAt: null })
    .where('nonce', '=', nonce)
    .execute();
}

/** The first to bring the gateway's answer records it. Gives the charge as it then stands. */
export async function recordOutcome(
  context: WriteContext,
  { nonce }: Pick<ChargeRow, 'nonce'>,
  outcome: ChargeOutcome,
): Promise<ChargeRow> {
  const { db } = context;
  const stored = db.selectFrom('charges').selectAll().where('nonce', '=', nonce);
  const charge = await stored.executeTakeFirstOrThrow();
  if (charge.state !== 'pending') return charge;
  const invoice = await findInvoice(context, charge.invoiceId);

  const columns = {
    state: outcome.state,
    note: outcome.state === 'approved' ? null : outcome.note,
    ...(outcome.state !== 'pending' && { sealedRequest: null, dueAt: null }),
  };
  await db.updateTable('charges').set(columns).where('nonce', '=', nonce).execute();

  if (outcome.state === 'approved') {
    const { transactionId: reference, cardLabel, card } = outcome;
    const payment = { paymentType: paymentTypes.creditCard, reference, card: cardLabel };
    await settle(context, invoice, payment);
    if (card) await keepForRenewals(context, card);
  } else if (outcome.state === 'declined' || charge.note === null) {
    context.audit({
      event: 'invoicePaid',
      subject: subjectOfInvoice(invoice),
      failure: outcome.state === 'declined' ? 'paymentDenied' : 'paymentUnconfirmed',
      detail: { total: figuresOf(invoice).total, gatewaySaid: outcome.note },
    });
  }
  return { ...charge, ...columns };
}
