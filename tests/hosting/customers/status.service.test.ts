import { Client } from 'ldapts';
import { expect, onTestFinished, test } from 'vitest';
import { ldapEndpoint } from '#contract/access/ldap-endpoint';
import { customers } from '#contract/hosting/customers';
import { mailedLinks } from '#contract/methods/mailed-links';
import { phones } from '#contract/methods/phones';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { directories } from '#contract/sync/directories';
import { compose } from '#service/compose';
import { countOf, runScheduledTasks, verifyChain } from '#service/platform/core';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { newHospital } from '#tests/access/sso/rig.ts';
import { enrolPage } from '#tests/rigs/phone.ts';
import { freePort, until } from '#tests/rigs/programs.ts';
import {
  day,
  expectRefusal,
  minute,
  newCompany,
  password,
  selected,
  startService,
  verification,
} from '#tests/rigs/service.ts';
import { person, slapdSkipReason } from '#tests/rigs/slapd.ts';
import { codeIn } from '#tests/rigs/ward.ts';
import { useSlapd } from '#tests/sync/directories/rig.ts';
import { newClient } from '#tests/sync/scim/rig.ts';
import { newAccount, useHosting } from './rig.ts';

const rig = useHosting({ publicUrl: 'http://localhost' });
const slapd = useSlapd(rig);

const companyName = 'Harbour General';
const remove = ({ companyHostName: hostName }, call = rig.operate, name = companyName) =>
  call(customers.delete, { hostName, companyName: name });
const restore = ({ companyHostName: hostName }, call = rig.operate) =>
  call(customers.restore, { hostName });
const works = (calling) =>
  calling.then(
    () => true,
    () => false,
  );

async function ldapClients(hospital) {
  // The client checks the certificate by the real clock.
  rig.clock.now = Date.now();
  const operator = await rig.operator.session();
  await operator(ldapEndpoint.set, { isOn: true, port: await freePort() });
  const { port, certificate } = await operator(ldapEndpoint.get);
  const { applicationId, applicationSecret } = await hospital.add('VPN', { kind: 'ldap' });
  const { bindDn, peopleDn } = await hospital.call(ldapEndpoint.values, { applicationId });
  const bound = async () => {
    const client = new Client({
      url: `ldaps://127.0.0.1:${port}`,
      tlsOptions: { ca: certificate },
    });
    onTestFinished(() => client.unbind());
    await client.bind(bindDn, applicationSecret);
    return client;
  };
  const open = await bound();
  return { bind: bound, search: () => open.search(peopleDn) };
}

test('a deactivated or deleted company is shut out on every way in, and only its sessions stay ended', async () => {
  rig.clock.now = Date.now();
  const hospital = await newHospital(rig);
  const { companyHostName: host, nurse, owner, call } = hospital;
  const { uniqueUserId } = nurse;
  const ldap = await ldapClients(hospital);
  const scim = await newClient(rig, hospital);
  const { verify } = await addApplication(rig, hospital);
  const phone = await enrolPage(
    rig,
    await call(phones.startEnrolment, { uniqueUserId, verification }),
  );
  await rig.mail.connect(owner, ['email']);
  await call(
    mailedLinks.invite,
    selected(await hospital.addPerson({ email: 'new@harbour.example' })),
  );
  const code = codeIn(await rig.mail.next('new@harbour.example'));
  const { refreshToken } = await hospital.signIn('owner');
  const isServed = async (path) => (await fetch(rig.url + path, { redirect: 'manual' })).ok;

  const waysIn = async () => ({
    signIn: await works(hospital.signIn('owner')),
    organisationStep: await works(rig.anyone(companies.lookUp, { host })),
    apiKey: await works(call(users.list)),
    scim: (await scim.send('GET', 'Users')).status === 200,
    oidc: await isServed(`/oidc/${host}/.well-known/openid-configuration`),
    saml: await isServed(`/saml/${host}/metadata`),
    ldapBind: await works(ldap.bind()),
    ldapSearch: await works(ldap.search()),
    applicationKey: await works(verify(withPassword(nurse, password))),
    phone: await works(phone.waiting()),
    link: await works(rig.anyone(mailedLinks.inspect, { code })),
  });
  const allOpen = await waysIn();
  expect(Object.values(allOpen)).not.toContain(false);
  const allShut = Object.fromEntries(Object.keys(allOpen).map((way) => [way, false]));

  await rig.setStatus(hospital, 0);
  expect(await waysIn()).toEqual(allShut);
  await expectRefusal(hospital.signIn('owner'), 'companyInactive');
  await rig.setStatus(hospital, 1);
  await expectRefusal(owner(sessions.operator), 'unauthorized');
  await expectRefusal(rig.anyone(sessions.refresh, { refreshToken }), 'unauthorized');
  await remove(hospital);
  expect(await waysIn()).toEqual(allShut);
  await restore(hospital);
  expect(await waysIn()).toEqual(allOpen);

  const changes = [
    'customerRestored',
    'customerDeleted',
    'customerActivated',
    'customerDeactivated',
  ];
  for (const company of [hospital, rig.operator]) {
    const events = (await company.log({ subjectId: hospital.caller.companyId })).map(
      ({ event }) => event,
    );
    expect(events.slice(0, 4)).toEqual(changes);
  }
});

test.skipIf(slapdSkipReason())('its scheduled sync waits until it is active again', async () => {
  const newSite = () =>
    slapd.newSite((base) => [person('nurse', base)], { choices: { everyMinutes: 15 } });
  const [shut, open] = [await newSite(), await newSite()];
  for (const site of [shut, open]) await site.sync();
  await rig.setStatus(shut, 0);
  const runsOf = ({ caller }) => countOf(rig.runtime.read(caller).db.selectFrom('jobs'));
  const pass = async (minutes, site) => {
    rig.clock.now += minutes * minute;
    await open.addPerson();
    await until(async () => (await runsOf(site)) > 1, 'the scheduled run');
  };
  await pass(16, open);
  expect(await runsOf(shut)).toBe(1);
  await rig.setStatus(shut, 1);
  await pass(2, shut);
  const { rows } = await shut.call(directories.runs, { directoryId: shut.directoryId });
  expect(rows[0].startedBy).toBe('Lanyard');
});

test('activation makes the certificate that a company lacks, and keeps one that it has', async () => {
  const customer = await rig.newCompany();
  const { db } = rig.runtime.read(customer.caller);
  const keys = () => db.selectFrom('signingKeys').select('certificate').execute();
  await rig.setStatus(customer, 0);
  expect(await keys()).toEqual([]);
  await rig.setStatus(customer, 1);
  const made = await keys();
  expect(made).toEqual([{ certificate: expect.stringContaining('BEGIN CERTIFICATE') }]);
  await rig.setStatus(customer, 1);
  expect(await keys()).toEqual(made);
});

test('deleting needs the name, spares an MSP with customers, and restoring undoes no deactivation', async () => {
  const msp = await rig.newMsp();
  const customer = await rig.newCustomerOf(msp);
  const { hostName } = customer;
  const found = async (status) => (await rig.operate(customers.list, { hostName, status })).rows;
  await expectRefusal(remove(customer, msp.call, 'Harbour'), 'customerNameDiffers');
  await expectRefusal(remove(msp, rig.operate, 'Northwind IT'), 'mspHasCustomers');

  await rig.setStatus(customer, 0);
  await remove(customer, msp.call, 'harbour general');
  expect(await found()).toEqual([]);
  await expectRefusal(rig.setStatus(customer, 1), 'customerDeleted');
  await expectRefusal(remove(customer), 'customerDeleted');
  await expectRefusal(rig.operate(customers.create, newAccount({ hostName })), 'hostNameTaken');
  await restore(customer, msp.call);
  expect(await found()).toMatchObject([{ companyStatus: 'inactive' }]);

  await remove(customer);
  await remove(msp, rig.operate, 'Northwind IT');
  await restore(customer);
  expect(await found()).toMatchObject([{ msp: null }]);
});

test('after 30 days its people are erased and its log stays, and the company that is left is not asked for', async () => {
  const own = await startService();
  onTestFinished(own.close);
  const operator = await newCompany(own, { runsInstallation: true });
  const customer = await newCompany(own);
  await customer.addPerson({
    email: 'zoe@harbour.example',
    secrets: { password },
    uid: '1EA68671',
  });
  await remove(customer, operator.call);
  expect((await own.anyone(companies.handshake)).onlyCompany.hostName).toBe(
    operator.companyHostName,
  );
  expect((await own.embedded(sessions.signIn, { userName: 'owner', password })).state).toBe(
    'signedIn',
  );

  const context = own.runtime.read(customer.caller);
  const held = async () => ({
    secrets: await countOf(context.db.selectFrom('knownSecrets')),
    addresses: await countOf(context.db.selectFrom('users').where('email', 'is not', null)),
  });
  own.clock.now += 30 * day - minute;
  await runScheduledTasks(compose(own.runtime));
  expect(await held()).toEqual({ secrets: 2, addresses: 2 });
  const before = await verifyChain(context);

  own.clock.now += minute;
  await expectRefusal(restore(customer, operator.call), 'customerRestoreExpired');
  await runScheduledTasks(compose(own.runtime));
  expect(await held()).toEqual({ secrets: 0, addresses: 0 });
  const after = await verifyChain(context);
  expect([after.intact, after.records > before.records]).toEqual([true, true]);
  const { rows } = await operator.call(customers.list, { status: 'deleted' });
  expect(rows).toMatchObject([{ restorableUntil: null }]);
});
