import { describe, expect, test } from 'vitest';
import { seller } from '#contract/hosting/billing';
import { customers } from '#contract/hosting/customers';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { mailedLinks } from '#contract/methods/mailed-links';
import { passkeys } from '#contract/methods/passkeys';
import { phones } from '#contract/methods/phones';
import { audit } from '#contract/people/audit';
import { roleIds, roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { startTrial } from '#service/platform/plans';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { fob } from '#tests/methods/hardware-tokens/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { appCode } from '#tests/rigs/phone.ts';
import {
  day,
  expectRefusal,
  failure,
  outcomes,
  password,
  pin,
  verification,
} from '#tests/rigs/service.ts';
import { codeIn } from '#tests/rigs/ward.ts';
import { newAccount, newHostName, useHosting } from './rig.ts';

const rig = useHosting();

const signIn = ({ hostName, userName }, secret) =>
  rig.anyone(sessions.signIn, { companyHostName: hostName, userName, password: secret });
const listed = async (call, filter) => (await call(customers.list, filter)).rows;
const hostsIn = (rows) => rows.map(({ hostName }) => hostName);

describe('creating', () => {
  test('an MSP is created, whose owner replaces the temporary password and creates a customer on trial', async () => {
    const msp = newAccount({ companyName: 'Northwind IT', companyType: 'Msp' });
    const { temporaryPassword } = await rig.operate(customers.create, msp);
    const enrolling = { flowId: (await signIn(msp, temporaryPassword)).flowId, factor: 'totp' };
    const { secret } = await rig.anyone(phones.startSignInEnrolment, enrolling);
    const answer = appCode(secret, rig.clock.now);
    const { state, flowId } = await rig.anyone(sessions.answer, { ...enrolling, answer });
    expect(state).toBe('passwordNeeded');
    const step = await rig.anyone(sessions.choosePassword, { flowId, newPassword: password });
    await expectRefusal(signIn(msp, temporaryPassword), 'signInFailed');

    const owner = lightClientFor(rig.url, step.accessToken);
    const customer = newAccount();
    await owner(customers.create, customer);
    expect(await listed(rig.operate, { hostName: customer.hostName })).toMatchObject([
      {
        ...{ companyType: 'Regular', companyStatus: 'active', accountStatus: 'trial' },
        ...{ licensedUsers: 25, expiryDate: '2031-04-03', awaitsOwner: true },
        msp: { hostName: msp.hostName },
      },
    ]);
    expect(hostsIn(await listed(owner))).toEqual([customer.hostName]);
    const { rows } = await owner(audit.list, {});
    expect(rows.at(-1)).toMatchObject({ event: 'companyCreated', actorKind: 'hostStaff' });
    expect(rows[0]).toMatchObject({ event: 'customerCreated' });
    expect(JSON.stringify([rows, await rig.operator.log()])).not.toContain(temporaryPassword);
  });

  test('by mail the creator learns no password, and can invite again only until the owner arrives', async () => {
    const msp = await rig.newMsp();
    const account = newAccount({ ownerAccess: 'mail' });
    const { hostName, email } = account;
    await expectRefusal(msp.call(customers.create, account), 'noMailProvider');
    expect(await listed(rig.operate, { hostName })).toEqual([]);

    await rig.mail.connect(await msp.session(), ['email']);
    expect(await msp.call(customers.create, account)).toMatchObject({ temporaryPassword: null });
    const first = await rig.mail.next(email);
    expect(first.text).toContain(hostName);
    const again = (ownerAccess) => msp.call(customers.inviteOwner, { hostName, ownerAccess });
    const { temporaryPassword } = await again('temporaryPassword');
    await expectRefusal(rig.anyone(mailedLinks.inspect, { code: codeIn(first) }), 'linkExpired');
    await again('mail');
    await expectRefusal(signIn(account, temporaryPassword), 'signInFailed');

    const code = codeIn(await rig.mail.next(email));
    await rig.anyone(mailedLinks.activate, { code, newPassword: password });
    await expectRefusal(again('temporaryPassword'), 'ownerHasArrived');
    expect((await signIn(account, password)).state).toBe('enrolmentNeeded');
  });

  test('a host name is one free label, even in a race', async () => {
    const account = newAccount();
    const both = [account, account].map((input) => rig.operate(customers.create, input));
    expect(await outcomes(both)).toEqual(['hostNameTaken', 'ok']);
    for (const hostName of ['www', 'mayo.org', '-clinic', 'a b'])
      expect(
        (await failure(rig.operate(customers.create, newAccount({ hostName })))).fields,
      ).toHaveProperty('hostName');
  });

  test('only the operator makes an MSP or chooses one, and only a host has customers', async () => {
    const [msp, plain] = [await rig.newMsp(), await rig.newCompany()];
    const create = (call, fields) => call(customers.create, newAccount(fields));
    const mspHostName = msp.hostName;
    await expectRefusal(create(msp.call, { companyType: 'Msp' }), 'forbidden');
    await expectRefusal(create(msp.call, { mspHostName }), 'forbidden');
    await expectRefusal(create(rig.operate, { companyType: 'Msp', mspHostName }), 'mspUnderMsp');
    await expectRefusal(create(rig.operate, { mspHostName: plain.companyHostName }), 'mspNotFound');
    await expectRefusal(rig.link(await rig.newMsp(), msp), 'mspUnderMsp');
    await create(rig.operate, { mspHostName });
    expect(await listed(msp.call)).toHaveLength(1);

    await expectRefusal(create(plain.call), 'forbidden');
    await expectRefusal(listed(await msp.as(roleIds.administrator)), 'forbidden');
    const role = { roleName: 'Technician', permissions: ['accounts.switch'] };
    await expectRefusal(plain.call(roles.add, role), 'permissionsAboveYours');
  });
});

test("an MSP cannot see or change another's customer, or deactivate its own", async () => {
  const [msp, rival] = [await rig.newMsp(), await rig.newMsp()];
  const { hostName } = await rig.newCustomerOf(msp);
  const companyName = 'Harbour General';
  expect(await listed(rival.call)).toEqual([]);
  for (const [operation, input] of [
    [customers.delete, { companyName }],
    [customers.restore, {}],
    [customers.inviteOwner, { ownerAccess: 'temporaryPassword' }],
  ])
    await expectRefusal(rival.call(operation, { hostName, ...input }), 'customerNotFound');
  await expectRefusal(rival.call(customers.linked, { mspHostName: msp.hostName }), 'mspNotFound');
  await expectRefusal(msp.call(customers.setStatus, { hostName, status: 0 }), 'forbidden');
  await expectRefusal(rig.setStatus(rig.operator, 0), 'customerNotFound');
});

test('the same user name, badge and token serial in two companies never meet', async () => {
  const msp = await rig.newMsp();
  const uid = '1EA68671';
  const furnish = async (firstName, secret) => {
    const company = await rig.newCustomerOf(msp);
    const secrets = { password: secret, pin };
    const person = await company.addPerson({ userName: 'zoe', firstName, secrets, uid });
    await company.call(hardwareTokens.add, fob);
    const { uniqueUserId } = person;
    // The same code, which one shared counter would refuse the second time.
    await company.call(hardwareTokens.activate, {
      uniqueUserId,
      serial: fob.serial,
      code: hotp(0),
      verification,
    });
    return { ...company, uniqueUserId };
  };
  const [one, other] = [await furnish('Zoë', password), await furnish('Zoey', `${password}!`)];

  await expectRefusal(other.signIn('zoe', password), 'signInFailed');
  await one.call(users.offboard, { uniqueUserIdList: [one.uniqueUserId] });
  expect((await one.lookUp(uid)).user).toBeNull();
  expect((await other.lookUp(uid)).user).toMatchObject({ uniqueUserId: other.uniqueUserId });
  const { flowId } = await other.signIn('zoe', `${password}!`);
  await rig.anyone(sessions.answer, { flowId, factor: 'hardwareToken', answer: hotp(1) });

  const inOther = await rig.enter(await msp.session(), other);
  expect((await inOther(users.list, { search: 'zoe' })).rows).toMatchObject([
    { firstName: 'Zoey' },
  ]);
  await expectRefusal(inOther(users.get, { uniqueUserId: one.uniqueUserId }), 'userNotFound');
});

describe('a custom host name', () => {
  const own = (host) => ({ origin: `https://${host}`, [headers.hosted]: '1' });

  test('passes the Host check, and serves its company and no other', async () => {
    const [customer, other] = [await rig.newCustomerOf(), await rig.newCompany()];
    const { hostName } = customer;
    const customHost = `signin.${hostName}.example`;
    const there = rig.at(customHost, own(customHost));
    await expectRefusal(there(companies.handshake), 'wrongHost');
    await rig.operate(customers.edit, { hostName, customHost: customHost.toUpperCase() });

    expect((await there(companies.handshake)).onlyCompany).toMatchObject({ hostName });
    const found = { hostName, customUrlType: 'custom', domainName: customHost };
    for (const host of [hostName, customHost])
      expect(await rig.anyone(companies.lookUp, { host })).toMatchObject(found);
    const who = { userName: 'owner', password };
    // No passkey, which would belong to the main host name.
    expect((await there(sessions.signIn, who)).factors).toEqual(['visualPush', 'push', 'totp']);
    const { companyHostName } = other;
    await expectRefusal(there(sessions.signIn, { ...who, companyHostName }), 'wrongHost');
    const withKey = rig.at(customHost, { authorization: `Bearer ${await other.keyFor(1)}` });
    await expectRefusal(withKey(users.list), 'wrongHost');
    await expectRefusal(
      rig.at(customHost, own('elsewhere.example'))(companies.handshake),
      'wrongHost',
    );
    await expectRefusal(
      there(passkeys.beginSignIn, { codeChallenge: 'c'.repeat(43) }),
      'needsMainAddress',
    );

    await rig.setStatus(customer, 0);
    await expectRefusal(there(companies.handshake), 'wrongHost');
  });

  test("is refused where it is another's, the service's own, or no DNS name", async () => {
    const [first, second] = [await rig.newCustomerOf(), await rig.newCustomerOf()];
    const name = (customer, customHost) =>
      rig.operate(customers.edit, { hostName: customer.hostName, customHost });
    const taken = `${newHostName()}.example`;
    await name(first, taken);
    await expectRefusal(name(second, taken), 'customHostTaken');
    await expectRefusal(name(second, 'id.harbour.example'), 'customHostReserved');
    for (const host of ['localhost', '10.0.0.1', 'https://a.example'])
      await expectRefusal(name(second, host), 'invalidInput');
    await name(first, '');
    await name(second, taken);
    expect(await rig.anyone(companies.lookUp, { host: first.hostName })).toMatchObject({
      customUrlType: 'standard',
      domainName: 'id.harbour.example',
    });
    await expectRefusal(rig.anyone(companies.lookUp, { host: 'nowhere' }), 'companyNotFound');
    expect((await first.log({ event: 'customerChanged' }))[0].changes).toEqual({
      customHost: { before: taken, after: null },
    });
  });
});

test('the list is searched, paged by ten and exported, and the report counts real people', async () => {
  const msp = await rig.newMsp();
  const old = await rig.newCustomerOf(msp);
  await rig.runtime.transact(old.caller, undefined, startTrial);
  await old.addPerson();
  await old.deactivate(await old.addPerson());
  const terms = { subscriptionId: 2, paymentFrequency: 2, expiryDate: '2032-01-31' };
  await rig.operate(seller.assign, { company: old.hostName, ...terms });
  const between = new Date(rig.clock.now + day).toISOString();
  rig.clock.now += 2 * day;
  const made = Array.from({ length: 10 }, (_, index) =>
    newAccount({ companyName: `Clínica ${index}`, ownerAccess: 'mail' }),
  );
  await rig.mail.connect(await msp.session(), ['email']);
  for (const account of made) await msp.call(customers.create, account);
  await rig.setStatus({ companyHostName: made[3].hostName }, 0);

  const found = async (filter) => hostsIn(await listed(msp.call, filter));
  expect(await found()).toHaveLength(10);
  expect(await found({ page: 2 })).toEqual([old.hostName]);
  expect((await msp.call(customers.list, { isLastDay: true })).total).toBe(10);
  expect((await msp.call(customers.list, { startDate: between })).total).toBe(10);
  expect(await found({ endDate: between })).toEqual([old.hostName]);
  expect(await found({ accountStatus: 'active' })).toEqual([old.hostName]);
  expect(await found({ companyName: 'CLINICA 7' })).toEqual([made[7].hostName]);
  expect(await found({ status: 'inactive' })).toEqual([made[3].hostName]);
  const backwards = { startDate: between, endDate: '2030-01-01T00:00:00Z' };
  expect((await failure(listed(msp.call, backwards))).fields).toHaveProperty('startDate');
  const csv = async (list, filter) =>
    String(await exportFile(msp.call, list, 'csv', filter))
      .trim()
      .split('\r\n');
  expect(await csv(customers.list, { isLastDay: true })).toHaveLength(11);

  const totals = { hostName: msp.hostName, customers: 11, activeUsers: 12 };
  expect((await msp.call(customers.msps)).rows).toMatchObject([totals]);
  expect((await rig.operate(customers.msps)).rows).toContainEqual(expect.objectContaining(totals));
  const { rows } = await rig.operate(customers.linked, { mspHostName: msp.hostName });
  expect(rows[0]).toMatchObject({ companyName: 'Clínica 0', activeUsers: 1, billingCycle: null });
  expect((await csv(customers.linked)).at(-1)).toMatch(
    /Harbour General,.*,active,2,2031-03-04.*,Yearly$/,
  );
});
