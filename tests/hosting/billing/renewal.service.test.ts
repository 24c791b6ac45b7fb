import { expect, inject, onTestFinished, test } from 'vitest';
import { billing, formatInvoiceNumber, seller } from '#contract/hosting/billing';
import { customers } from '#contract/hosting/customers';
import { notifications } from '#contract/people/notifications';
import { users } from '#contract/people/users';
import { branding } from '#contract/platform/branding';
import { sessions } from '#contract/sign-in/sessions';
import { exportFile } from '#tests/rigs/files.ts';
import { cards } from '#tests/rigs/gateway.ts';
import { startMail } from '#tests/rigs/mail.ts';
import { expectRefusal, failure, password, startService } from '#tests/rigs/service.ts';
import { address, pro, useBilling } from './rig.ts';

const desk = useBilling();

async function useDecliningCard(customer) {
  const { cardId } = await customer.addCard(cards.declined);
  await customer.call(billing.makeDefault, { cardId });
}

test('a plan from 31 January renews at each month’s end, for the people that there then are', async () => {
  await desk.travelTo('2032-01-31');
  const customer = await desk.newCustomer({ plan: pro });
  await customer.addPerson();
  await desk.travelTo('2032-02-28');
  expect(customer.charges()).toEqual(['3.00']);
  await desk.travelTo('2032-02-29');
  await customer.call(billing.saveAddress, { ...address, paymentFrequency: 2 });
  await desk.travelTo('2032-03-31');
  expect(customer.charges()).toEqual(['3.00', '6.00', '60.00']);
  expect((await customer.invoices()).map(({ toDate }) => toDate)).toEqual([
    '2033-03-31',
    '2032-03-31',
    '2032-02-29',
  ]);
  await desk.travelTo('2032-05-01');
  expect(customer.charges()).toHaveLength(3);
});

test.runIf(inject('postgres'))('two instances renew once', async () => {
  const customer = await desk.newCustomer({ plan: pro });
  const { database, dataKey, clock } = desk.rig;
  const second = await startService({ database, dataKey, clock });
  await desk.travelTo('2031-04-04').finally(second.close);
  expect(customer.charges()).toEqual(['3.00', '3.00']);
  expect(await customer.invoices()).toHaveLength(2);
});

test('a declined renewal is tried again and told of, and one that then passes loses no day', async () => {
  const mail = await startMail();
  onTestFinished(mail.close);
  const customer = await desk.newCustomer({ plan: pro });
  await mail.connect(await customer.session(), ['email']);
  const next = async (pattern) => (await mail.next('owner@harbour.example', pattern)).text;
  await useDecliningCard(customer);

  await desk.travelTo('2031-03-28');
  expect(await next(/renews/)).toContain('Your Pro plan renews on 04/04/2031.');
  for (const day of ['04', '05', '06']) await desk.travelTo(`2031-04-${day}`);
  expect(await next(/unpaid/)).toContain('for $3.00 is unpaid. Sign-ins stop on 04/18/2031');
  expect((await customer.events()).filter((event) => event === 'paymentDenied')).toHaveLength(2);
  expect((await customer.subscription()).state).toBe('grace');
  const { rows } = await (await customer.session())(notifications.list);
  expect(rows.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['planOverdue', 'planEndsSoon']),
  );

  const { cardId } = await customer.addCard(cards.master);
  await customer.call(billing.makeDefault, { cardId });
  await desk.travelTo('2031-04-07');
  expect(await customer.subscription()).toMatchObject({
    state: 'active',
    expiryDate: '2031-05-04',
  });
  expect(await customer.invoices()).toHaveLength(2);
  expect(await next(/is paid\. Thank/)).toContain('$3.00');
});

test('clinicians sign in through grace, and after it staff can still revoke, export and pay', async () => {
  const customer = await desk.newCustomer({ plan: pro });
  const nurse = await customer.addPerson({ secrets: { password } });
  const leaver = await customer.addPerson();
  await useDecliningCard(customer);
  await desk.travelTo('2031-04-17T23:59:00Z');
  const { state, refreshToken } = await customer.signIn(nurse.userName);
  expect(state).toBe('signedIn');

  await desk.travelTo('2031-04-18T00:00:00Z');
  await expectRefusal(customer.call(sessions.refresh, { refreshToken }), 'unauthorized');
  await expectRefusal(customer.signIn(nurse.userName), 'subscriptionExpired');
  await expectRefusal(customer.signIn(nurse.userName, 'wrong'), 'signInFailed');
  await expectRefusal(customer.addPerson(), 'subscriptionExpired');
  await expectRefusal(
    customer.call(branding.save, { displayMessage: 'Hello' }),
    'subscriptionExpired',
  );
  expect(await customer.events()).toContain('planExpired');

  const owner = await customer.session();
  expect(await customer.deactivate(leaver)).toEqual({ changed: 1 });
  expect(String(await exportFile(owner, users.list, 'csv'))).toContain(nurse.userName);
  const paymentToken = await desk.gateway.tokenise(cards.visa);
  await customer.pay(await customer.subscription(), { paymentToken });
  expect((await customer.signIn(nurse.userName)).state).toBe('signedIn');
});

test('a cancelled plan runs to its end, is not charged, and can be kept or bought afresh', async () => {
  const [leaving, staying] = [
    await desk.newCustomer({ plan: pro }),
    await desk.newCustomer({ plan: pro }),
  ];
  for (const { call } of [leaving, staying])
    expect(await call(billing.cancel)).toMatchObject({
      state: 'cancelling',
      expiryDate: '2031-04-04',
      renewalAmount: null,
    });
  await desk.travelTo('2031-04-06');
  await staying.call(billing.resume);
  await desk.travelTo('2031-04-06T10:00:00Z');
  expect([leaving.charges(), staying.charges()]).toEqual([['3.00'], ['3.00', '3.00']]);

  await desk.travelTo('2031-07-01');
  await expectRefusal(leaving.call(billing.resume), 'subscriptionExpired');
  await leaving.buy(pro);
  expect(await leaving.subscription()).toMatchObject({ state: 'active', expiryDate: '2031-08-01' });
});

test('a deactivated company is not billed until it is active again, nor for the time after its grace', async () => {
  const customer = await desk.newCustomer({ plan: pro });
  const setStatus = (status) =>
    desk.operator.call(customers.setStatus, { hostName: customer.companyHostName, status });
  await setStatus(0);
  await desk.travelTo('2031-04-05');
  expect(customer.charges()).toEqual(['3.00']);
  await setStatus(1);
  await desk.travelTo('2031-04-06');
  expect(customer.charges()).toEqual(['3.00', '3.00']);

  await setStatus(0);
  await desk.travelTo('2031-05-31');
  await setStatus(1);
  await desk.travelTo('2031-05-31T10:00:00Z');
  expect((await customer.invoices()).slice(0, 2)).toMatchObject([
    { fromDate: '2031-05-31', toDate: '2031-06-30', paymentStatus: 1 },
    { fromDate: '2031-04-04', toDate: '2031-05-04', paymentStatus: 1 },
  ]);
});

test('a trial has nothing to cancel, is never charged, and ends through the same grace', async () => {
  const customer = await desk.newCustomer({ card: cards.visa });
  await expectRefusal(customer.call(billing.cancel), 'nothingToCancel');
  for (const [day, state] of [
    ['02', 'trial'],
    ['03', 'grace'],
    ['17', 'expired'],
  ]) {
    await desk.travelTo(`2031-04-${day}`);
    expect((await customer.subscription()).state).toBe(state);
  }
  expect([await customer.invoices(), customer.charges()]).toEqual([[], []]);
});

test('with no gateway, the operator records each payment, and both logs name them', async () => {
  await desk.setGateway(null);
  const customer = await desk.newCustomer();
  const operator = await desk.operator.session();
  const invoice = await customer.order(pro);
  await expectRefusal(customer.pay(invoice), 'noGateway');

  const record = ({ invoiceId }, amountRecieved, by = desk.operator.call) =>
    by(seller.recordPayment, { invoiceId, paymentType: 3, amountRecieved, transactionId: '1042' });
  await expectRefusal(record(invoice, 300, customer.call), 'forbidden');
  await expectRefusal(record(invoice, 300, await customer.as(10)), 'forbidden');
  expect((await failure(record(invoice, 299))).fields.amountRecieved).toContain('$3.00');
  expect((await record(invoice, 300, operator)).payment).toMatchObject({
    paymentType: 3,
    transactionId: '1042',
  });
  await expectRefusal(record(invoice, 300), 'invoicePaid');
  const paid = (await customer.log()).find(
    ({ event, outcome }) => event === 'invoicePaid' && outcome === 'success',
  );
  expect(paid.actorName).toMatch(/^Grace Okoro \(owner\).+Harbour General/);
  expect(await desk.operator.log()).toContainEqual(
    expect.objectContaining({
      event: 'customerBilled',
      detail: {
        change: 'invoicePaid',
        invoice: formatInvoiceNumber(invoice.invoiceNumber),
        total: '$3.00',
      },
    }),
  );

  await desk.travelTo('2031-04-10');
  const unpaid = { company: customer.companyHostName, paymentStatus: 0 };
  const { rows } = await desk.operator.call(seller.invoices, unpaid);
  expect(rows).toMatchObject([{ fromDate: '2031-04-04' }]);
  await record(rows[0], 300);
  expect(await customer.subscription()).toMatchObject({
    state: 'active',
    expiryDate: '2031-05-04',
  });
});
