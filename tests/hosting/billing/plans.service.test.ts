import { describe, expect, test } from 'vitest';
import { allOperations } from '#contract';
import { applications } from '#contract/access/applications';
import { billing, seller } from '#contract/hosting/billing';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { branding } from '#contract/platform/branding';
import { startingPriceList } from '#contract/platform/plans';
import { importFile, manyPeople } from '#tests/rigs/files.ts';
import { cards } from '#tests/rigs/gateway.ts';
import { expectRefusal, failure, outcomes, selected } from '#tests/rigs/service.ts';
import { reader, slapdSkipReason, staffOf, unit } from '#tests/rigs/slapd.ts';
import { connect, useSlapd } from '#tests/sync/directories/rig.ts';
import { newClient, person } from '#tests/sync/scim/rig.ts';
import { business, enterprise, pro, trial, useBilling } from './rig.ts';

const desk = useBilling();
const ward = unit('ward');
const slapd = useSlapd(desk.rig, () => [ward, ...staffOf(ward.dn, 5)]);

async function customerWithSeats(usersMax, adminMax = 1) {
  await desk.setTerms(trial, { usersMax, adminMax });
  return desk.newCustomer();
}

describe('seats', () => {
  test('only the active take one, and coming back needs one too', async () => {
    const customer = await customerWithSeats(1);
    const { call } = customer;
    const away = await customer.addPerson();
    expect((await failure(customer.addPerson())).message).toContain(
      'The Trial plan allows 1 active',
    );
    await customer.deactivate(away);
    const deleted = await customer.addPerson();
    await call(users.delete, selected(deleted));
    await customer.addPerson();
    await expectRefusal(
      call(users.setStatus, { ...selected(away), status: 1 }),
      'usersLimitReached',
    );
    await expectRefusal(call(users.restore, selected(deleted)), 'usersLimitReached');
  });

  test('administrators have seats of their own, and losing the role is never held up', async () => {
    const customer = await customerWithSeats(1, 2);
    const give = ({ uniqueUserId }, roleId) => customer.call(users.edit, { uniqueUserId, roleId });
    const [helper, nurse] = [
      await customer.addPerson({ roleId: roleIds.helpDesk }),
      await customer.addPerson(),
    ];
    await expectRefusal(customer.addPerson({ roleId: roleIds.readOnly }), 'adminsLimitReached');
    await expectRefusal(give(nurse, roleIds.helpDesk), 'adminsLimitReached');
    await give(helper, roleIds.userManager);
    await give(helper, roleIds.user);
    expect(await customer.subscription()).toMatchObject({ usersCount: 2, adminCount: 1 });

    await expectRefusal(customer.addPerson({ roleId: roleIds.helpDesk }), 'usersLimitReached');
    await give(nurse, roleIds.helpDesk);
    expect(await customer.subscription()).toMatchObject({ usersCount: 1, adminCount: 2 });
  });

  test('an import takes those who fit and names the rest, as its preview said', async () => {
    const customer = await customerWithSeats(1100);
    for (const dryRun of [true, false]) {
      const { report } = await importFile(customer.call, manyPeople(1103), { dryRun });
      expect(report.counts).toMatchObject({ created: 1100, refused: 3 });
      expect(report.examples.at(-1).note).toContain('allows 1100 active users');
    }
  });

  test.skipIf(slapdSkipReason())(
    'a sync adds those who fit, and the rest once there is room',
    async () => {
      const site = await connect(
        await customerWithSeats(3),
        slapd.connectionTo(ward.dn),
        reader.password,
      );
      expect((await site.sync()).counts).toMatchObject({ added: 3, problem: 2 });
      await desk.setTerms(trial, { usersMax: 5 });
      expect((await site.sync()).counts).toMatchObject({ added: 2, problem: 0 });
    },
  );

  test('the form, an import and SCIM that race for three seats get three', async () => {
    const customer = await customerWithSeats(3);
    const scim = await newClient(desk.rig, customer);
    const names = ['a', 'b', 'c', 'd'];
    const [answers, byForm, { report }] = await Promise.all([
      Promise.all(names.map((name) => scim.send('POST', 'Users', person(name)))),
      outcomes(names.map(() => customer.addPerson())),
      importFile(customer.call, manyPeople(4)),
    ]);
    const results = [...answers.map(({ status }) => status), ...byForm];
    expect(
      results.filter((result) => ![201, 'ok', 402, 'usersLimitReached'].includes(result)),
    ).toEqual([]);
    expect(
      results.filter((result) => [201, 'ok'].includes(result)).length + report.counts.created,
    ).toBe(3);
    expect((await customer.subscription()).usersCount).toBe(3);
  });
});

describe('features', () => {
  test('what a plan lacks cannot be set up, and what is there can still be changed and ended', async () => {
    const call = await (await desk.newCustomer()).session();
    const settings = { kind: 'oidc', redirectUris: ['https://rota.example/back'] };
    const { applicationId } = await call(applications.add, { name: 'Rota', settings });
    await desk.setTerms(trial, { features: [] });
    expect((await failure(call(branding.save, { displayMessage: 'Hello' }))).message).toContain(
      'Branding is not included in the Trial plan',
    );
    await expectRefusal(call(applications.add, { name: 'Wiki', settings }), 'featureNotIncluded');
    await call(applications.add, { name: 'Script' });
    expect((await call(applications.edit, { applicationId, name: 'Old rota' })).name).toBe(
      'Old rota',
    );
  });

  test('only these operations ask for one', () => {
    const gated = allOperations.filter(({ planFeature }) => planFeature).map(({ name }) => name);
    expect(gated.sort()).toEqual([
      'branding.save',
      'desktopAccess.saveRule',
      'epcs.savePrescriber',
      'epcs.startImport',
      'identityProviders.add',
      'scim.createToken',
    ]);
  });
});

describe('the operator', () => {
  test('sets prices, which apply from the next invoice, and limits, which apply at once', async () => {
    const customer = await desk.newCustomer({ plan: pro });
    const { plans, addOns } = startingPriceList;
    const save = (change, by = desk.operator.call) =>
      by(seller.savePriceList, { plans, addOns, ...change });
    const withPro = (terms) => ({ plans: { ...plans, [pro]: { ...plans[pro], ...terms } } });
    await expectRefusal(save({}, await customer.as(roleIds.superAdministrator)), 'forbidden');
    for (const wrong of [
      withPro({ monthlyCost: 3.5 }),
      withPro({ adminMax: 0 }),
      { addOns: [addOns[0], addOns[0]] },
    ])
      await expectRefusal(save(wrong), 'invalidInput');

    await customer.call(billing.buyAddOns, { addOns: { epcs: 1 } });
    await save({ ...withPro({ monthlyCost: 450, usersMax: 40 }), addOns: [] });
    expect((await desk.operator.log())[0].changes.pro.after).toContain('$4.50 monthly');
    expect(await customer.subscription()).toMatchObject({ usersMax: 40, renewalAmount: 9450 });
  });

  test('puts a customer on Enterprise with agreed terms, at which it then renews', async () => {
    const customer = await desk.newCustomer({ plan: pro });
    const terms = {
      company: customer.companyHostName,
      subscriptionId: enterprise,
      paymentFrequency: 2,
    };
    const assign = (more) => desk.operator.call(seller.assign, { ...terms, ...more });
    await expectRefusal(assign({ expiryDate: '2031-03-04' }), 'invalidInput');
    await expectRefusal(
      assign({ company: desk.operator.companyHostName, expiryDate: null }),
      'notBilled',
    );
    expect(await assign({ expiryDate: null })).toMatchObject({
      state: 'active',
      usersMax: -1,
      renewalAmount: null,
    });
    await assign({ expiryDate: '2031-05-31', cost: 400, usersMax: 9000 });
    await desk.travelTo('2031-05-31');
    expect(customer.charges()).toEqual(['3.00', '48.00']);
    expect(await customer.subscription()).toMatchObject({
      expiryDate: '2032-05-31',
      usersMax: 9000,
    });
  });

  const putOn = ({ companyHostName: company }, subscriptionId, expiryDate, more) =>
    desk.operator.call(seller.assign, {
      company,
      subscriptionId,
      paymentFrequency: 1,
      expiryDate,
      ...more,
    });

  test('chooses any last day, and add-ons and renewals are still priced by whole months', async () => {
    await desk.travelTo('2031-05-01');
    const [fromTrial, longer] = [
      await desk.newCustomer({ card: cards.visa }),
      await desk.newCustomer(),
    ];
    await desk.travelTo('2031-05-28');
    await putOn(fromTrial, pro, '2031-05-31');
    await putOn(longer, pro, '2031-08-01');
    expect((await longer.call(billing.quoteAddOns, { addOns: { epcs: 1 } })).rows).toMatchObject([
      { days: { charged: 65, of: 31 }, totalPrice: 18_871 },
    ]);
    await desk.travelTo('2031-05-31');
    expect(await fromTrial.invoices()).toMatchObject([{ toDate: '2031-06-30', totalAmount: 300 }]);
  });

  test('prolongs a plan, and the days that were used do not come back as credit', async () => {
    const customer = await desk.newCustomer({ plan: pro });
    await desk.travelTo('2031-04-03');
    await putOn(customer, pro, '2032-04-04');
    expect((await customer.order(business)).rows.map((row) => row.totalPrice)).toEqual([600, -10]);
  });

  test('sets an end that the customer cannot take back, unlike a cancellation of its own', async () => {
    const customer = await desk.newCustomer();
    await putOn(customer, pro, '2031-06-01', { cost: 0, renews: false });
    await expectRefusal(customer.call(billing.resume), 'planEndAgreed');
    await putOn(customer, enterprise, '2031-06-01', { cost: 400 });
    await customer.call(billing.cancel);
    expect((await customer.call(billing.resume)).state).toBe('active');
  });

  test('sets a gateway, whose secret key is never shown and never follows a new address', async () => {
    const operator = await desk.operator.session();
    const { secretKey, ...shown } = desk.gateway.settings;
    const save = (change) => operator(seller.saveGateway, { gateway: { ...shown, ...change } });
    await expectRefusal(save({ url: 'http://pay.example', secretKey }), 'invalidInput');
    await expectRefusal(save({ url: 'https://pay.example' }), 'gatewayKeyNeeded');
    await save({ isTestMode: false });
    const customer = await desk.newCustomer({ plan: pro });
    expect((await customer.call(billing.checkout)).gateway).toEqual(shown);
    await save({ secretKey: 'another-secret' });
    expect(JSON.stringify(await desk.operator.log())).not.toMatch(/(sandbox|another)-secret/);
  });
});
