import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { billing, seller } from '#contract/hosting/billing';
import { roleIds } from '#contract/people/roles';
import { sessions } from '#contract/sign-in/sessions';
import { issueInvoice } from '#internal/service/hosting/billing/invoices.ts';
import { startTrial } from '#service/platform/plans';
import { exportFile } from '#tests/rigs/files.ts';
import { cards } from '#tests/rigs/gateway.ts';
import { expectRefusal, failure, password } from '#tests/rigs/service.ts';
import { address, business, enterprise, pro, trial, useBilling, write } from './rig.ts';

const desk = useBilling();
const amounts = ({ rows }) => rows.map(({ itemName, totalPrice }) => [itemName, totalPrice]);

describe('upgrading', () => {
  test('a trial becomes Pro when its invoice is paid, whatever amount the caller names', async () => {
    const customer = await desk.newCustomer({ card: cards.amex, people: 2 });
    expect(await customer.subscription()).toMatchObject({
      ...{ subscriptionName: 'Trial', state: 'trial', expiryDate: '2031-04-03' },
      ...{ usersCount: 2, adminCount: 1, usersMax: 25, renewalAmount: null },
    });
    const order = { subscriptionId: pro, paymentFrequency: 2 };
    const quote = await customer.call(billing.quoteUpgrade, order);
    const invoice = await customer.call(billing.orderUpgrade, { ...order, amount: 1 });
    expect(quote).toMatchObject({
      fromDate: '2031-03-04',
      toDate: '2032-03-04',
      totalAmount: 9000,
    });
    expect(invoice).toMatchObject({
      ...quote,
      paymentStatus: 0,
      billTo: address,
      isTestMode: true,
    });
    expect((await customer.subscription()).subscriptionId).toBe(trial);

    expect((await customer.pay(invoice, { amount: 0.01 })).payment).toMatchObject({
      paymentType: 2,
      card: 'AMEX •••• 0005',
    });
    expect(customer.charges()).toEqual(['90.00']);
    expect(await customer.subscription()).toMatchObject({
      ...{ subscriptionId: pro, state: 'active', expiryDate: '2032-03-04', paymentFrequency: 2 },
      ...{ usersMax: 500, renewalAmount: 9000, invoiceId: null },
    });
    expect((await customer.events()).slice(-4)).toEqual([
      'invoiceIssued',
      'chargeSent',
      'invoicePaid',
      'planChanged',
    ]);
  });

  test('in mid-period the unused days are credited, and credit that is over is kept', async () => {
    const customer = await desk.newCustomer({ card: cards.visa, people: 9 });
    await customer.buy(pro, 2);
    await customer.call(billing.buyAddOns, { addOns: { epcs: 1 } });
    await desk.travelTo('2031-09-04');

    const invoice = await customer.order(business);
    // 182 of 366 days are left, of $300 and of $1,080.
    expect(amounts(invoice)).toEqual([
      ['Business plan, billed monthly', 6000],
      ['Unused part of the Pro plan', -14_918],
      ['Unused part of EPCS', -53_705],
      ['Credit kept for later invoices', 62_623],
    ]);
    expect((await customer.pay(invoice)).payment.paymentType).toBe(null);
    expect(await customer.subscription()).toMatchObject({
      subscriptionId: business,
      credit: 62_623,
      addOns: [],
    });

    await desk.travelTo('2031-10-04');
    expect(await customer.subscription()).toMatchObject({
      expiryDate: '2031-11-04',
      credit: 56_623,
    });
    expect(customer.charges()).toEqual(['300.00', '1080.00']);
  });

  test('a downgrade, the same plan, Enterprise and an order with no address are refused', async () => {
    const customer = await desk.newCustomer({ plan: business });
    for (const [planId, error] of [
      [0, 'planDowngrade'],
      [pro, 'planDowngrade'],
      [business, 'planIsCurrent'],
      [enterprise, 'planNeedsSales'],
    ])
      await expectRefusal(customer.order(planId), error);

    const order = { subscriptionId: pro, paymentFrequency: 1 };
    await expectRefusal(desk.operator.call(billing.orderUpgrade, order), 'notBilled');
    const fresh = await desk.rig.newCompany();
    await write(desk.rig, fresh, startTrial);
    await expectRefusal(fresh.call(billing.orderUpgrade, order), 'billingAddressNeeded');
    const { fields } = await failure(fresh.call(billing.saveAddress, { ...address, city: ' ' }));
    expect(Object.keys(fields)).toEqual(['city']);
  });

  test('an end user sees the plan, and nothing of its billing', async () => {
    const customer = await desk.newCustomer({ plan: pro });
    const { userName } = await customer.addPerson({ secrets: { password } });
    const nurse = await customer.session(userName);
    expect((await nurse(sessions.operator)).plan).toMatchObject({ subscriptionId: pro });
    expect((await nurse(billing.plans, { subscriptionId: 0 })).rows).toMatchObject([
      { subscriptionName: 'Trial' },
    ]);
    await expectRefusal(nurse(billing.invoices), 'forbidden');
    expect((await (await desk.operator.session())(sessions.operator)).plan).toBe(null);
  });
});

describe('add-ons', () => {
  const offered = async ({ call }) =>
    (await call(billing.offeredAddOns)).rows.map((row) => row.enum);

  test('they are charged for the days that are left, renew with the plan, and can be ended', async () => {
    const customer = await desk.newCustomer({ plan: pro });
    await desk.travelTo('2031-03-20');
    const addOns = { users: 100, biometrics: 1, admins: 0 };
    const invoice = await customer.call(billing.orderAddOns, { addOns });
    expect(invoice.rows).toMatchObject([
      { unitPrice: 20, userCount: 100, days: { charged: 15, of: 31 }, totalPrice: 968 },
      { unitPrice: 4000, userCount: 1, totalPrice: 1935 },
    ]);
    await customer.pay(invoice);
    expect(await customer.subscription()).toMatchObject({
      ...{ usersMax: 600, expiryDate: '2031-04-04', renewalAmount: 6300 },
      features: expect.arrayContaining(['biometrics']),
    });
    await expectRefusal(
      customer.call(billing.buyAddOns, { addOns: { users: 50 } }),
      'addOnPurchased',
    );

    await customer.call(billing.endAddOn, { enum: 'biometrics' });
    expect((await customer.subscription()).features).toContain('biometrics');
    await desk.travelTo('2031-04-04');
    expect(customer.charges()).toEqual(['3.00', '29.03', '23.00']);
    expect((await customer.call(billing.purchasedAddOns)).rows).toMatchObject([{ enum: 'users' }]);
  });

  test('one that is ending can be bought in another amount, with credit for the first', async () => {
    const customer = await desk.newCustomer({ plan: pro });
    await customer.call(billing.buyAddOns, { addOns: { users: 50 } });
    await customer.call(billing.endAddOn, { enum: 'users' });
    const invoice = await customer.call(billing.buyAddOns, { addOns: { users: 200 } });
    expect(amounts(invoice)).toEqual([
      ['More users', 4000],
      ['Unused part of More users', -1000],
    ]);
    expect((await customer.subscription()).usersMax).toBe(700);
  });

  test('features are sold singly only on Pro, and only listed amounts are sold', async () => {
    const customer = await desk.newCustomer({ card: cards.visa });
    const buy = (addOns) => customer.call(billing.buyAddOns, { addOns });
    expect(await offered(customer)).toEqual(['users', 'admins']);
    await expectRefusal(buy({ epcs: 1 }), 'addOnNotOffered');
    await expectRefusal(buy({ users: 51 }), 'addOnUnits');
    await expectRefusal(buy({ users: 550 }), 'addOnUnits');
    await expectRefusal(buy({ users: 0 }), 'addOnNoneSelected');
    await expectRefusal(customer.call(billing.endAddOn, { enum: 'users' }), 'addOnNotHeld');
    await customer.buy(pro);
    expect(await offered(customer)).toEqual([
      'users',
      'admins',
      'desktopAccess',
      'biometrics',
      'epcs',
    ]);
    await customer.buy(business);
    expect(await offered(customer)).toEqual(['users', 'admins']);
    await customer.call(billing.cancel);
    await desk.travelTo('2031-04-05');
    await expectRefusal(buy({ users: 50 }), 'addOnNeedsRunningPlan');
  });
});

describe('invoices', () => {
  test('numbers have no gaps across companies, through a race and a rollback', async () => {
    const customers = [
      await desk.newCustomer(),
      await desk.newCustomer(),
      await desk.newCustomer(),
    ];
    const quote = { kind: 'addOn', fromAt: 0, toAt: 1, lines: [], totalCents: 0 };
    const undone = write(desk.rig, desk.operator, async (context) => {
      await issueInvoice(context, quote);
      throw new Error('undone');
    });
    await Promise.all([
      expect(undone).rejects.toThrow('undone'),
      ...customers.flatMap((one) => [one.order(pro), one.order(pro, 2), one.order(business)]),
    ]);
    const { rows, total } = await desk.operator.call(seller.invoices, { pageSize: 1000 });
    expect(rows.map(({ invoiceNumber }) => invoiceNumber)).toEqual(
      rows.map((_, index) => total - index),
    );
    expect((await customers[0].invoices()).map(({ paymentStatus }) => paymentStatus)).toEqual([
      0, 2, 2,
    ]);
  });

  test('an issued one keeps its address, prices and people, and the database refuses to change it', async () => {
    const customer = await desk.newCustomer();
    const issued = await customer.order(pro);
    await customer.call(billing.saveAddress, { ...address, city: 'Toronto' });
    await desk.setTerms(pro, { monthlyCost: 999 });
    await customer.addPerson();
    expect(await customer.call(billing.invoice, { invoiceId: issued.invoiceId })).toEqual(issued);
    for (const statement of [sql`update invoices set content = ''`, sql`delete from invoices`])
      await expect(statement.execute(desk.rig.runtime.installation)).rejects.toThrow('append-only');
  });

  test('one that was replaced, or left for two days, cannot be paid', async () => {
    const customer = await desk.newCustomer({ card: cards.visa });
    const [replaced, left] = [await customer.order(pro), await customer.order(business)];
    await expectRefusal(customer.pay(replaced), 'invoiceVoid');
    await desk.travelTo('2031-03-06');
    await expectRefusal(customer.pay(left), 'invoiceVoid');
    expect(customer.charges()).toEqual([]);
  });

  test("the history exports, a download is event 108, and neither reaches another company's", async () => {
    const [customer, other] = [await desk.newCustomer({ plan: pro }), await desk.newCustomer()];
    const [{ invoiceId }] = await customer.invoices();
    const auditor = await customer.as(roleIds.readOnly);
    await auditor(billing.noteDownload, { eventType: 108, invoiceId });
    expect((await customer.log())[0]).toMatchObject({ eventType: 108, subjectId: invoiceId });
    const [, row, ...more] = String(await exportFile(auditor, billing.invoices, 'csv'))
      .trim()
      .split('\n');
    expect([row, more]).toEqual([expect.stringContaining('2031-03-04,2031-04-04,3,Paid'), []]);
    expect(await other.invoices()).toEqual([]);
    await expectRefusal(other.pay({ invoiceId }), 'invoiceNotFound');
  });
});
