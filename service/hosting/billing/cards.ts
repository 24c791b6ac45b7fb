import { randomUUID } from 'node:crypto';
import { billing, type SavedCard } from '#contract/hosting/billing';
import { refusal } from '#contract/platform/core';
import {
  countOf,
  handle,
  handleInSteps,
  hours,
  type Handler,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import { customerOf, findSubscription } from './account.ts';
import { cardLabel, type CardFacts, type PaymentGateway } from './gateway.ts';
import { httpGateway } from './http-gateway.ts';
import { readGateway } from './seller.ts';

type CardRow = Omit<CardFacts, 'token'> & {
  id: string;
  sealedToken: string;
  isDefault: number;
  addedAt: number;
};

declare module '#service/platform/core' {
  interface CompanyTables {
    cards: CardRow;
  }
}

export type StoredCard = CardRow & CardFacts;

const mostCards = 10;
const mostRefusedInAnHour = 10;

export async function readCards({ db, keyring }: ReadContext): Promise<StoredCard[]> {
  const defaultFirst = db.selectFrom('cards').orderBy('isDefault', 'desc').orderBy('addedAt');
  const rows = await defaultFirst.orderBy('id').selectAll().execute();
  return rows.map((row) => ({ ...row, token: keyring.open(row.sealedToken, row.id) }));
}

const subjectOf = (card: StoredCard): Subject => ({ id: card.id, name: cardLabel(card) });

export async function findCard(context: ReadContext, cardId: string): Promise<StoredCard> {
  const card = (await readCards(context)).find(({ id }) => id === cardId);
  if (!card) throw refusal('cardNotFound');
  context.concerns(subjectOf(card));
  return card;
}

const present = ({ id, brand, lastFour, expiry, isDefault }: StoredCard): SavedCard => ({
  ...{ cardId: id, cardTypeName: brand, cardLastFour: lastFour, cardExpiryDate: expiry },
  isDefault: isDefault === 1,
});

const listCards = async (context: ReadContext) => ({
  rows: (await readCards(context)).map(present),
});

/** Or anyone who can sign up could use the checkout to try stolen cards. */
export async function refuseIfTryingCards({ db, now }: ReadContext): Promise<void> {
  const refused = db
    .selectFrom('auditRecords')
    .where('event', 'in', ['cardAdded', 'invoicePaid'])
    .where('at', '>', now - hours(1))
    .where('at', '<=', now)
    .where('reason', 'in', ['cardRefused', 'paymentDenied']);
  if ((await countOf(refused)) >= mostRefusedInAnHour) throw refusal('tooManyCardTries');
}

/** Only the gateway can tell that two cards are one: the last four digits cannot. */
export async function storeCard(context: WriteContext, facts: CardFacts): Promise<StoredCard> {
  const { db, keyring, now } = context;
  const cards = await readCards(context);
  if (cards.some(({ token }) => token === facts.token)) throw refusal('cardExists');
  if (cards.length >= mostCards) throw refusal('cardLimit', { maximum: mostCards });
  const { token, ...shown } = facts;
  const id = randomUUID();
  const isDefault = Number(!cards.some((card) => card.isDefault));
  const row = { ...shown, id, isDefault, addedAt: now, sealedToken: keyring.seal(token, id) };
  await db.insertInto('cards').values(row).execute();
  const card = { ...row, token };
  context.audit({ event: 'cardAdded', subject: subjectOf(card) });
  return card;
}

async function dropCard(context: WriteContext, card: StoredCard): Promise<void> {
  await context.db.deleteFrom('cards').where('id', '=', card.id).execute();
  context.audit({ event: 'cardDeleted', subject: subjectOf(card) });
}

async function makeDefault(context: WriteContext, card: StoredCard): Promise<void> {
  if (card.isDefault) return;
  await context.db.updateTable('cards').set({ isDefault: 0 }).execute();
  await context.db.updateTable('cards').set({ isDefault: 1 }).where('id', '=', card.id).execute();
  context.audit({ event: 'cardMadeDefault', subject: subjectOf(card) });
}

/** The payment that brought the card stands even where there is no room for it. */
export async function keepForRenewals(context: WriteContext, facts: CardFacts): Promise<void> {
  const cards = await readCards(context);
  const known = cards.find(({ token }) => token === facts.token);
  if (known ?? cards.length < mostCards)
    await makeDefault(context, known ?? (await storeCard(context, facts)));
}

async function gatewayOf(context: ReadContext): Promise<PaymentGateway | null> {
  const settings = await readGateway(context);
  return settings && httpGateway(settings);
}

export const cardHandlers: Handler[] = [
  handle(billing.cards, (_, context) => listCards(context)),

  handleInSteps(billing.addCard, async ({ paymentToken, replacesCardId }, before) => {
    const old = replacesCardId && (await findCard(before, replacesCardId));
    await findSubscription(before);
    await refuseIfTryingCards(before);
    if (!old && (await readCards(before)).length >= mostCards)
      throw refusal('cardLimit', { maximum: mostCards });
    const [gateway, customer] = [await gatewayOf(before), await customerOf(before)];
    if (!gateway) throw refusal('noGateway');
    const facts = await gateway.keepCard(customer, paymentToken);
    const isAnother = (await readCards(before)).every(({ token }) => token !== facts.token);
    // The old one may be lost to the gateway already, and must not keep the new one out.
    if (old && isAnother) await gateway.forgetCard(customer, old.token).catch(() => undefined);

    return async (context) => {
      if (old) await dropCard(context, old);
      return present(await storeCard(context, facts));
    };
  }),

  handle(billing.makeDefault, async ({ cardId }, context) => {
    await makeDefault(context, await findCard(context, cardId));
    return listCards(context);
  }),

  handleInSteps(billing.deleteCard, async ({ cardId }, before) => {
    const card = await findCard(before, cardId);
    if (card.isDefault) throw refusal('cardIsDefault');
    await (await gatewayOf(before))?.forgetCard(await customerOf(before), card.token);

    return async (context) => {
      await dropCard(context, await findCard(context, cardId));
      // Someone may have made it the default while the gateway was deleting it.
      const [first] = await readCards(context);
      if (first) await makeDefault(context, first);
      return listCards(context);
    };
  }),
];
