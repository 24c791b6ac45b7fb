import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { applications } from '#contract/access/applications';
import { customers, switching } from '#contract/hosting/customers';
import { roleIds, roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { needsCredential, permissionOf, whileSwitched } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { lightClientFor } from '#tests/rigs/command.ts';
import { exportFile } from '#tests/rigs/files.ts';
import {
  expectRefusal,
  minute,
  outcomes,
  password,
  selected,
  verification,
} from '#tests/rigs/service.ts';
import { useHosting } from './rig.ts';

const rig = useHosting();

const newcomer = { userName: 'felix', firstName: 'Felix' };

const inPathOf = ({ route }) =>
  Object.fromEntries([...route.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, 'any']));

async function managing() {
  const msp = await rig.newMsp();
  const [customer, home] = [await rig.newCustomerOf(msp), await msp.session()];
  return { msp, customer, home, inside: await rig.enter(home, customer) };
}

async function technicianOf(msp, permissions = ['accounts.switch', 'users.view']) {
  const { roleId } = await msp.call(roles.add, { roleName: permissions.join(), permissions });
  const person = await msp.addPerson({ roleId, secrets: { password } });
  return { ...person, session: await msp.session(person.userName) };
}

test("an MSP's owner works in a customer without a seat, and its log names them and their company", async () => {
  const { msp, customer, home, inside } = await managing();
  await inside(users.add, newcomer);
  const names = async (call) =>
    (await call(users.list)).rows.map(({ userName }) => userName).sort();
  expect(await names(customer.call)).toEqual(['felix', 'owner']);
  expect(await names(home)).toEqual(['owner']);
  expect(String(await exportFile(inside, users.list, 'csv'))).toContain('felix');
  await home(switching.leave);
  await expectRefusal(inside(users.list), 'unauthorized');

  const theirs = await customer.log({ actorId: msp.ownerId });
  expect(theirs.map(({ event }) => event)).toEqual([
    'switchedOut',
    'tableExported',
    'userAdded',
    'switchedIn',
  ]);
  for (const { actorKind, actorName } of theirs)
    expect([actorKind, actorName]).toEqual([
      'hostStaff',
      `Grace Okoro (owner) of Northwind IT (${msp.hostName})`,
    ]);
  expect((await msp.log()).slice(0, 2).map(({ event }) => event)).toEqual([
    'switchedOut',
    'switchedIn',
  ]);
});

test('an MSP cannot enter a company that is not its own', async () => {
  const { msp, customer, home, inside } = await managing();
  const rival = await rig.newMsp();
  const others = [await rig.newCustomerOf(rival), await rig.newCompany(), rival, rig.operator, msp];
  for (const company of [...others, { companyHostName: 'nowhere' }])
    await expectRefusal(rig.enter(home, company), 'customerNotFound');
  expect((await msp.log())[0]).toMatchObject({ event: 'switchedIn', outcome: 'failure' });
  expect((await inside(switching.standing)).company.hostName).toBe(customer.hostName);

  await expectRefusal(rig.enter(await customer.session(), msp), 'forbidden');
  await expectRefusal(rig.enter(msp.call, customer), 'personNeeded');
  await rig.setStatus(customer, 0);
  await expectRefusal(rig.enter(home, customer), 'customerInactive');
});

test("inside, even the operator holds nothing that is the installation's or the customer's own, and cannot hop on", async () => {
  const { msp, customer } = await managing();
  const inside = await rig.enter(await rig.operator.session(), msp);
  const { permissions } = await inside(switching.standing);
  const own = (await rig.operate(switching.standing)).permissions;
  expect(own.filter((name) => !permissions.includes(name)).sort()).toEqual([
    ...['accounts.manage', 'accounts.switch', 'apiKeys.add', 'billing.manage'],
    ...['epcs.approve', 'epcs.enrol', 'epcs.manage', 'installation.manage', 'owners.manage'],
  ]);
  await expectRefusal(rig.enter(inside, customer), 'forbidden');
  await expectRefusal(inside(customers.list), 'forbidden');
  await expectRefusal(rig.mail.connect(inside, ['email']), 'notWhileSwitched');
  const reset = { uniqueUserId: msp.ownerId, verification };
  await expectRefusal(inside(factors.resetPassword, reset), 'accountAboveYours');
  for (const roleId of [roleIds.administrator, roleIds.epcsEnroller])
    await expectRefusal(inside(users.add, { ...newcomer, roleId }), 'roleAboveYours');
  await expectRefusal(rig.anyone(sessions.refresh, { refreshToken: inside.token }), 'unauthorized');
  const asAccessToken = inside.token.replace('lyd_sw_', 'lyd_at_');
  await expectRefusal(lightClientFor(rig.url, asAccessToken)(users.list), 'unauthorized');
});

test('every call about oneself or as an EPCS seat or witness is refused inside, and every list can be read', async () => {
  const { inside } = await managing();
  const { permissions } = await inside(switching.standing);
  for (const operation of allOperations.filter(needsCredential)) {
    const { name, access, audit, input } = operation;
    const permission = permissionOf(operation);
    const outcome = () =>
      inside(operation, inPathOf(operation)).then(
        () => 'ok',
        ({ failure }) => failure.error,
      );
    if (whileSwitched(operation) !== 'inCustomer')
      expect([name, await outcome()]).toEqual([name, 'notWhileSwitched']);
    else if (access.audience === 'person' && /^(epcs|line|approvals|evidence)\./.test(name))
      expect([name, await outcome()]).toEqual([name, 'forbidden']);
    else if (!audit && input.safeParse({}).success && permissions.includes(permission))
      expect([name, await outcome()]).toEqual([
        name,
        expect.not.stringMatching(/^(unexpected|userNotFound)$/),
      ]);
  }
});

test("a technician has their own role's permissions, and is out as soon as the right goes", async () => {
  const { msp, customer } = await managing();
  const { session, roleId } = await technicianOf(msp);
  const inside = await rig.enter(session, customer);
  expect((await inside(users.list)).total).toBe(1);
  await expectRefusal(inside(users.add, newcomer), 'forbidden');
  await expectRefusal(
    session(customers.delete, { hostName: customer.hostName, companyName: 'x' }),
    'forbidden',
  );

  const grant = (permissions) =>
    msp.call(roles.edit, { roleId, roleName: 'Technician', permissions });
  await grant(['users.view']);
  await expectRefusal(inside(users.list), 'unauthorized');
  expect((await customer.log())[0]).toMatchObject({
    event: 'switchedOut',
    detail: { isForced: true },
  });
  await grant(['accounts.switch']);
  await expectRefusal(inside(users.list), 'unauthorized');
  await expectRefusal(rig.enter(session, customer), 'nothingToManage');
});

test('a switch ends for good with the link, either company, the session, the person or the next switch', async () => {
  const { msp, customer } = await managing();
  const technician = await technicianOf(msp);
  const second = await rig.newCustomerOf(msp);
  const endings = [
    () => rig.link(customer, null).then(() => rig.link(customer, msp)),
    () => rig.setStatus(customer, 0).then(() => rig.setStatus(customer, 1)),
    () => rig.setStatus(msp, 0).then(() => rig.setStatus(msp, 1)),
    (home) => home(sessions.signOut),
    (home) => rig.enter(home, second),
    () => msp.call(sessions.endAll, selected(technician)),
    () => msp.deactivate(technician),
  ];
  for (const end of endings) {
    const home = await msp.session(technician.userName);
    const inside = await rig.enter(home, customer);
    await inside(users.list);
    await end(home);
    await expectRefusal(inside(users.list), 'unauthorized');
  }
});

test('switches that cross each other, and a deactivation among them, all get their turn', async () => {
  const { msp, customer, home } = await managing();
  const [second, operator] = [await rig.newCustomerOf(msp), await rig.operator.session()];
  await rig.enter(operator, second);
  const crossing = [
    rig.enter(home, second),
    rig.enter(home, second),
    rig.enter(operator, customer),
  ];
  expect(await outcomes(crossing)).toEqual(['ok', 'ok', 'ok']);
  expect(await outcomes([home(switching.leave), rig.setStatus(second, 0)])).toEqual(['ok', 'ok']);
});

test("the fresh second factor and the idle time are those of the person's own session", async () => {
  const msp = await rig.newMsp();
  const customer = await rig.newCustomerOf(msp);
  const signedIn = await msp.signIn('owner');
  const inside = await rig.enter(lightClientFor(rig.url, signedIn.accessToken), customer);
  const addApplication = () => inside(applications.add, { name: 'Charts' });

  // Work in the customer keeps the session from going idle.
  for (let turn = 0; turn < 2; turn += 1) {
    rig.clock.now += 20 * minute;
    await expectRefusal(addApplication(), 'freshFactorNeeded');
  }
  const { accessToken } = await rig.anyone(sessions.refresh, {
    refreshToken: signedIn.refreshToken,
  });
  await lightClientFor(rig.url, accessToken)(sessions.confirmIdentity, {
    factor: 'password',
    answer: password,
  });
  expect((await addApplication()).name).toBe('Charts');

  rig.clock.now += 31 * minute;
  await expectRefusal(inside(users.list), 'unauthorized');
  expect((await msp.log())[0].event).toBe('sessionExpired');
});
