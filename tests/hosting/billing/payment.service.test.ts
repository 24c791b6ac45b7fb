import path from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { billing, seller } from '#contract/hosting/billing';
import { dashboard } from '#contract/support/dashboard';
import { storeGateway } from '#internal/service/hosting/billing/seller.ts';
import { lanyardIn, lightClientFor } from '#tests/rigs/command.ts';
import { cards } from '#tests/rigs/gateway.ts';
import { until } from '#tests/rigs/programs.ts';
import {
  expectRefusal,
  failure,
  minute,
  newDatabase,
  outcomes,
  startService,
} from '#tests/rigs/service.ts';
import { business, newCustomer, pro, trial, useBilling, write } from './rig.ts';

const desk = useBilling();
const planOf = async (customer) => (await customer.subscription()).subscriptionId;
const saved = async ({ call }) =>
  (await call(billing.cards)).rows.map(
    (card) => `${card.cardLastFour}${card.isDefault ? '*' : ''}`,
  );

function answerWith(status, bodyFor = () => ({})) {
  desk.gateway.intercept = async (request, response) => {
    const body = bodyFor(request.method === 'POST' ? await json(request) : undefined);
    response.writeHead(status).end(JSON.stringify(body));
  };
}

describe('exactly one charge', () => {
  test('clicks that race, and one that comes late, share an invoice and a charge', async () => {
    const customer = await desk.newCustomer({ card: cards.visa });
    const orders = await Promise.all([customer.order(pro), customer.order(pro)]);
    expect(await outcomes([...orders, ...orders].map((order) => customer.pay(order)))).toEqual(
      Array(4).fill('ok'),
    );
    await customer.pay(orders[0]);
    expect([customer.charges(), await planOf(customer)]).toEqual([['3.00'], pro]);
    expect(await customer.invoices()).toHaveLength(1);
    expect((await customer.events()).filter((event) => event === 'invoicePaid')).toHaveLength(1);
  });

  test('after a time-out nothing else can be bought, and the service asks again by itself', async () => {
    const customer = await desk.newCustomer({ card: cards.timesOut });
    await desk.setGateway({ ...desk.gateway.settings, timeoutSeconds: 1 });
    const invoice = await customer.order(pro);
    await expectRefusal(customer.pay(invoice), 'paymentUnconfirmed');
    expect([customer.charges(), await planOf(customer)]).toEqual([['3.00'], trial]);
    await expectRefusal(customer.order(business), 'paymentUnconfirmed');
    const cheque = { invoiceId: invoice.invoiceId, paymentType: 3, amountRecieved: 300 };
    await expectRefusal(desk.operator.call(seller.recordPayment, cheque), 'paymentUnconfirmed');

    desk.gateway.restart();
    await desk.setGateway(desk.gateway.settings);
    // Past the day on which the invoice would have lapsed.
    await desk.travelTo('2031-03-08');
    await until(async () => (await planOf(customer)) === pro, 'the plan');
    expect(customer.charges()).toEqual(['3.00']);
  });

  test('a service that is killed between the charge and its record finishes when it is back', async () => {
    const first = await startService({ now: Date.now() });
    const { database, dataKey } = first;
    const customer = await newCustomer(first, desk.gateway);
    await write(first, customer, (context) => storeGateway(context, desk.gateway.settings));
    await customer.addCard(cards.timesOut);
    const [{ invoiceId }, key] = [await customer.order(pro), await customer.keyFor(1)];
    await first.close();

    const home = path.dirname(database.url ? (await newDatabase()).file : database.file);
    const server = await lanyardIn(home, {
      LANYARD_DATA_KEY: dataKey.toString('base64'),
      LANYARD_DATABASE_URL: database.url,
    }).serve();
    const paying = lightClientFor(server.url, key)(billing.pay, { invoiceId }).catch(
      () => 'cut off',
    );
    await until(() => customer.charges().length > 0, 'the charge').finally(() =>
      server.stop('SIGKILL'),
    );
    expect(await paying).toBe('cut off');

    const back = await startService({ database, dataKey, now: Date.now() + minute });
    try {
      const call = lightClientFor(back.url, key);
      await until(
        async () => (await call(billing.subscription)).subscriptionId === pro,
        'the plan',
      );
      expect((await call(billing.pay, { invoiceId })).paymentStatus).toBe(1);
      expect(customer.charges()).toEqual(['3.00']);
    } finally {
      await back.close();
    }
  });

  const approval = (nonce, amount) => ({
    nonce,
    transaction_response: { result_code: 1, transaction_id: 7, approved_amount: amount },
  });

  test.for([
    ['a fault', 500, ({ nonce }) => approval(nonce, '3.00'), 'HTTP 500'],
    ['a refused key', 401, () => ({}), 'HTTP 401'],
    ['another form', 200, () => ({ ok: true }), 'expected form'],
    ['another nonce', 200, () => approval('other', '3.00'), 'another payment'],
    ['a part of the amount', 200, ({ nonce }) => approval(nonce, 2.99), 'another amount'],
  ])(
    '%s is neither an approval nor a denial, and paying again repeats the nonce',
    async ([, status, body, note]) => {
      const customer = await desk.newCustomer({ card: cards.visa });
      const [invoice, nonces] = [await customer.order(pro), new Set()];
      answerWith(status, (sent) => nonces.add(sent.nonce) && body(sent));
      await expectRefusal(customer.pay(invoice), 'paymentUnconfirmed');
      await expectRefusal(customer.pay(invoice), 'paymentUnconfirmed');
      expect(nonces.size).toBe(1);
      expect(await customer.invoices()).toMatchObject([
        { isUnconfirmed: true, chargeNote: expect.stringContaining(note) },
      ]);
      desk.gateway.intercept = undefined;
      await customer.pay(invoice);
      expect([customer.charges(), await planOf(customer)]).toEqual([['3.00'], pro]);
    },
  );

  test('a charge never goes to another gateway, and the operator can say how it ended', async () => {
    const customers = [
      await desk.newCustomer({ card: cards.visa }),
      await desk.newCustomer({ card: cards.visa }),
    ];
    const [made, notMade] = await Promise.all(customers.map((customer) => customer.order(pro)));
    const asOperator = (operation, { invoiceId }, more) =>
      desk.operator.call(operation, { invoiceId, ...more });
    const byCard = { paymentType: 2, amountRecieved: 300, transactionId: 'T-1' };
    await expectRefusal(asOperator(seller.recordPayment, made, byCard), 'noChargeWaiting');
    answerWith(503);
    await outcomes([customers[0].pay(made), customers[1].pay(notMade)]);

    let heard = 0;
    answerWith(200, () => (heard += 1));
    await desk.setGateway({ ...desk.gateway.settings, url: `${desk.gateway.settings.url}/other` });
    await desk.travelTo('2031-03-04T10:00:00Z');
    await expectRefusal(customers[0].pay(made), 'paymentUnconfirmed');
    expect(heard).toBe(0);
    expect((await desk.operator.call(dashboard.attention)).rows).toContainEqual(
      expect.objectContaining({ kind: 'stuckCharges', count: 2 }),
    );

    await asOperator(seller.recordPayment, made, byCard);
    expect(await asOperator(seller.dropCharge, notMade)).toMatchObject({
      paymentStatus: 0,
      isUnconfirmed: false,
    });
    expect(await Promise.all(customers.map(planOf))).toEqual([pro, trial]);
    const events = await customers[1].events();
    expect(events.at(-1)).toBe('chargeDropped');
    expect(events).not.toContain('paymentDenied');
  });
});

describe('cards', () => {
  test('a declined card keeps the plan and is not saved, and a new one pays the same invoice', async () => {
    const customer = await desk.newCustomer();
    const invoice = await customer.order(pro);
    const payWith = async (number, savesCard) =>
      customer.pay(invoice, { paymentToken: await desk.gateway.tokenise(number), savesCard });
    await expectRefusal(customer.pay(invoice), 'noCard');
    expect(await failure(payWith(cards.declined, true))).toMatchObject({
      error: 'paymentDenied',
      message: expect.stringContaining('Insufficient funds.'),
    });
    expect([await planOf(customer), await saved(customer)]).toEqual([trial, []]);
    await payWith(cards.master, false);
    expect([await planOf(customer), await saved(customer)]).toEqual([pro, []]);

    const paymentToken = await desk.gateway.tokenise(cards.visa);
    await customer.pay(await customer.order(business), { paymentToken, savesCard: true });
    expect(await saved(customer)).toEqual(['1111*']);
  });

  test('one that is saved for renewals at a payment takes the place of the default', async () => {
    const customer = await desk.newCustomer({ card: cards.declined });
    const paymentToken = await desk.gateway.tokenise(cards.visa);
    await customer.pay(await customer.order(pro), { paymentToken, savesCard: true });
    expect(await saved(customer)).toEqual(['1111*', '0002']);
  });

  test('the first is the default, which cannot be deleted, and only the gateway says that two are one', async () => {
    const customer = await desk.newCustomer();
    const { call } = customer;
    const first = await customer.addCard(cards.visa);
    const sameDigits = await customer.addCard(cards.visa, '0136');
    await expectRefusal(customer.addCard(cards.visa), 'cardExists');
    await expectRefusal(call(billing.deleteCard, { cardId: first.cardId }), 'cardIsDefault');

    await call(billing.makeDefault, { cardId: sameDigits.cardId });
    await customer.addCard(cards.master, '0236', { replacesCardId: sameDigits.cardId });
    expect(await saved(customer)).toEqual(['4444*', '1111']);

    answerWith(200, () => ({
      customer_response: { result_code: 0, result_text: 'Vault is busy' },
    }));
    expect((await failure(call(billing.deleteCard, { cardId: first.cardId }))).message).toBe(
      'Unable to delete card: Vault is busy.',
    );
    desk.gateway.intercept = undefined;
    await call(billing.deleteCard, { cardId: first.cardId });
    expect(await saved(customer)).toEqual(['4444*']);
    await expectRefusal(
      customer.pay(await customer.order(pro), { cardId: first.cardId }),
      'cardNotFound',
    );
  });

  test("another company's card pays for nothing", async () => {
    const [customer, other] = [await desk.newCustomer(), await desk.newCustomer()];
    const { cardId } = await other.addCard(cards.visa);
    await expectRefusal(customer.pay(await customer.order(pro), { cardId }), 'cardNotFound');
    expect(await planOf(customer)).toBe(trial);
  });

  test('ten cards can be saved, and ten refusals in an hour stop new ones', async () => {
    const customer = await desk.newCustomer();
    for (let year = 32; year < 42; year += 1) await customer.addCard(cards.visa, `01${year}`);
    await expectRefusal(customer.addCard(cards.master), 'cardLimit');

    const trier = await desk.newCustomer();
    for (let tries = 0; tries < 10; tries += 1)
      await expectRefusal(trier.call(billing.addCard, { paymentToken: 'spent' }), 'cardRefused');
    await expectRefusal(trier.addCard(cards.visa), 'tooManyCardTries');
    await expectRefusal(
      trier.pay(await trier.order(pro), { paymentToken: 'any' }),
      'tooManyCardTries',
    );
    desk.rig.clock.now += 61 * minute;
    expect((await trier.addCard(cards.visa)).isDefault).toBe(true);
  });
});
