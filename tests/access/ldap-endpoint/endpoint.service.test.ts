import { Client } from 'ldapts';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect as connectPlainly } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { ldapEndpoint } from '#contract/access/ldap-endpoint';
import { phones } from '#contract/methods/phones';
import { recovery } from '#contract/methods/recovery';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { number, numberOf, tags, text, wrap } from '#internal/service/access/ldap-endpoint/ber.ts';
import { messagesIn } from '#internal/service/access/ldap-endpoint/connection.ts';
import { newHospital } from '#tests/access/sso/rig.ts';
import { importFile, manyPeople } from '#tests/rigs/files.ts';
import { enrolPage } from '#tests/rigs/phone.ts';
import { findProgram, freePort, occupyPort, skipReason, until } from '#tests/rigs/programs.ts';
import {
  expectRefusal,
  password,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';

const rig = useService({ publicUrl: 'http://localhost' });
const noTools = skipReason(findProgram('ldapwhoami'), 'ldap-utils');
const clients = [];
let operator, endpoint, wasOff;

beforeAll(async () => {
  if (!rig.clock) return;
  // Clients check the certificate by the real clock.
  rig.clock.now = Date.now();
  operator = await (await rig.newCompany({ runsInstallation: true })).session();
  wasOff = await operator(ldapEndpoint.get);
  await operator(ldapEndpoint.set, { isOn: true, port: await freePort() });
  endpoint = await operator(ldapEndpoint.get);
  writeFileSync(`${rig.database.file}.pem`, endpoint.certificate);
});
afterEach(() => Promise.all(clients.splice(0).map((client) => client.unbind())));

function newClient() {
  const client = new Client({
    url: `ldaps://127.0.0.1:${endpoint.port}`,
    tlsOptions: { ca: endpoint.certificate },
  });
  return clients.push(client) && client;
}

/** OpenLDAP's own tools, which check the certificate. */
function run(tool, dn, secret, ...args) {
  const env = {
    ...process.env,
    LDAPTLS_CACERT: `${rig.database.file}.pem`,
    LDAPTLS_REQCERT: 'demand',
  };
  const all = [
    '-x',
    '-H',
    `ldaps://127.0.0.1:${endpoint.port}`,
    '-o',
    'ldif-wrap=no',
    '-D',
    dn,
    '-w',
    secret,
    ...args,
  ];
  return new Promise((resolve) =>
    execFile(tool, all, { env }, (error, out) => resolve({ code: error?.code ?? 0, out })),
  );
}

/** The result's code, and 0 for success. */
const codeOf = (calling) =>
  calling.then(
    () => 0,
    (error) => error.code ?? Promise.reject(error),
  );

async function withLdap() {
  const hospital = await newHospital(rig);
  const application = await hospital.add('VPN', { kind: 'ldap' });
  const { applicationId, applicationSecret } = application;
  const names = await hospital.call(ldapEndpoint.values, { applicationId });
  const dnOf = ({ userName }) => `uid=${userName},${names.peopleDn}`;
  return {
    ...hospital,
    ...names,
    application,
    applicationId,
    dnOf,
    bind: (secret, person = hospital.nurse) => codeOf(newClient().bind(dnOf(person), secret)),
    async asApplication() {
      const client = newClient();
      await client.bind(names.bindDn, applicationSecret);
      return client;
    },
  };
}

test('a search finds nobody whom a rule denies the application, nor their groups', async () => {
  const { nurse, application, ...site } = await withLdap();
  const baseDn = `o=${application.applicationKey}`;
  await site.call(groups.add, { groupName: 'Nights', ...selected(nurse) });
  const client = await site.asApplication();
  const filter = '(|(objectClass=person)(objectClass=groupOfNames))';
  const found = async () => (await client.search(baseDn, { filter })).searchEntries.length;
  expect(await found()).toBe(2);
  await site.rule(application);
  expect(await found()).toBe(0);
});

test.skipIf(noTools)(
  'ldapwhoami needs the password and a code, and ldapsearch finds the assigned',
  async () => {
    const { nurse, dnOf, bindDn, peopleDn, groupsDn, application, ...site } = await withLdap();
    const code = await site.enrolApp();
    await site.addPerson({ userName: 'outsider' });
    await site.call(groups.add, { groupName: 'Nights, East', ...selected(nurse) });

    expect((await run('ldapwhoami', dnOf(nurse), password)).code).toBe(49);
    const secret = `${password},${code()}`;
    expect(await run('ldapwhoami', dnOf(nurse), secret)).toEqual({
      code: 0,
      out: `dn:${dnOf(nurse)}\n`,
    });
    expect((await run('ldapwhoami', dnOf(nurse), secret)).code).toBe(49);

    const search = async (...args) =>
      (await run('ldapsearch', bindDn, application.applicationSecret, '-LLL', ...args)).out
        .trim()
        .split('\n');
    expect(
      await search('-b', peopleDn, '-E', 'pr=1/noprompt', '(objectClass=person)', 'mail'),
    ).toContain(`mail: ${nurse.email}`);
    expect(
      await search(
        '-b',
        peopleDn,
        `(&(sn=ok*OR)(memberOf=CN=nights\\5c, east, ${groupsDn}))`,
        'memberOf',
      ),
    ).toEqual([`dn: ${dnOf(nurse)}`, `memberOf: cn=Nights\\2c East,${groupsDn}`]);
    expect(await search('-b', peopleDn, '(uid=outsider)')).toEqual(['']);
    expect((await site.signInsTo(application)).map(({ reason }) => reason)).toEqual([
      'codeUsed',
      null,
      'secondFactorMissing',
    ]);
  },
);

test('with the password alone the phone is asked, and its answer decides', async () => {
  const { nurse, call, bind, application, signInsTo } = await withLdap();
  const phone = await enrolPage(
    rig,
    await call(phones.startEnrolment, { uniqueUserId: nurse.uniqueUserId, verification }),
  );
  for (const [secret, answer, code] of [
    [password, 'approve', 0],
    [`${password},push`, 'deny', 49],
  ]) {
    const binding = bind(secret);
    await until(async () => (await phone.waiting()).length > 0, 'a push');
    await phone.answer(answer);
    expect(await binding).toBe(code);
  }
  expect(await signInsTo(application)).toMatchObject([
    { reason: 'promptDenied' },
    { detail: { factors: 'password,push' }, sourceIp: '127.0.0.1' },
  ]);
});

test('a code is matched to its factor without a wrong try, and wrong ones lock the account', async () => {
  const { nurse, call, owner, bind, enrolApp, application, signInsTo } = await withLdap();
  const code = await enrolApp();
  const { uniqueUserId } = nurse;
  const temporary = await owner(recovery.issueTemporaryCode, { uniqueUserId, verification });
  expect(await bind(`${password},${temporary.code}`)).toBe(0);
  expect(await signInsTo(application)).toMatchObject([{ outcome: 'success' }]);

  for (let tries = 0; tries < 10; tries += 1) expect(await bind(`${password},000000`)).toBe(49);
  expect((await call(users.get, { uniqueUserId })).lock).not.toBeNull();
  expect(await bind(`${password},${code()}`)).toBe(49);
});

test('no bind passes for the wrong person, company, password or factor', async () => {
  const [site, other] = [await withLdap(), await withLdap()];
  const { nurse, bind, call, applicationId, application } = site;
  const code = await site.enrolApp();
  const right = `${password},${code()}`;
  for (const secret of ['', `,${code()}`, `wrong,${code()}`]) expect(await bind(secret)).toBe(49);
  expect(await other.bind(right, nurse)).toBe(49);
  expect(await codeOf(newClient().bind(other.bindDn, application.applicationSecret))).toBe(49);

  await call(applications.unassign, { applicationId, ...selected(nurse) });
  expect(await bind(right)).toBe(49);
  await call(applications.assign, { applicationId, ...selected(nurse) });
  await site.rule(application, ['passkey']);
  expect(await bind(right)).toBe(49);
  await site.deactivate(nurse);
  expect(await bind(right)).toBe(49);
  expect((await site.signInsTo(application)).slice(0, 3).map(({ reason }) => reason)).toEqual([
    'accountInactive',
    'factorNotEnrolled',
    'notAssigned',
  ]);
});

test('a search sees only what its bind still may', async () => {
  const [site, other] = [await withLdap(), await withLdap()];
  const { nurse, call, applicationId, peopleDn, groupsDn, dnOf } = site;
  const [colleague, leaver] = [await site.addPerson(), await site.addPerson()];
  const { groupId } = await call(groups.add, {
    groupName: 'Ward 4',
    ...selected(colleague, leaver),
  });
  await call(groups.add, { groupName: 'Board', uniqueUserIdList: [site.ownerId] });
  await call(applications.assign, { applicationId, groupIds: [groupId] });
  await site.deactivate(leaver);
  const found = async (client, base, options) => (await client.search(base, options)).searchEntries;

  const client = await site.asApplication();
  expect(await found(client, peopleDn, { scope: 'one' })).toMatchObject(
    [nurse, colleague].map((person) => ({ dn: dnOf(person) })),
  );
  for (const filter of ['(objectClass=groupOfNames)', `(member=${dnOf(colleague)})`])
    expect(await found(client, groupsDn, { filter })).toMatchObject([
      { cn: 'Ward 4', member: dnOf(colleague) },
    ]);
  expect(await found(client, dnOf(nurse), { scope: 'base' })).toMatchObject([{ cn: 'Zoë Okafor' }]);
  for (const base of [dnOf(leaver), other.peopleDn, other.dnOf(other.nurse)])
    expect(await codeOf(client.search(base))).toBe(32);
  expect(await codeOf(client.del(dnOf(nurse)))).toBe(53);
  expect(await codeOf(newClient().search(peopleDn))).toBe(50);

  const herself = newClient();
  await herself.bind(dnOf(nurse), `${password},${(await site.enrolApp())()}`);
  expect(await found(herself, peopleDn, { scope: 'one' })).toMatchObject([{ dn: dnOf(nurse) }]);
  await site.owner(applications.resetSecret, { applicationId });
  expect(await codeOf(client.search(peopleDn))).toBe(50);
});

test('past 1,000 entries a search must be paged', async () => {
  const { call, applicationId, peopleDn, asApplication } = await withLdap();
  await importFile(call, manyPeople(1010));
  await call(applications.edit, { applicationId, isForEveryone: true });
  const [client, options] = [await asApplication(), { scope: 'one', attributes: ['uid'] }];
  expect(await codeOf(client.search(peopleDn, options))).toBe(4);
  const { searchEntries } = await client.search(peopleDn, { ...options, paged: { pageSize: 400 } });
  expect(new Set(searchEntries.map(({ uid }) => uid)).size).toBe(1012);
});

test('an index finds just what going through everyone would', async () => {
  const { call, application, applicationId, peopleDn, groupsDn, ...site } = await withLdap();
  await call(applications.edit, { applicationId, isForEveryone: true });
  const ada = await site.addPerson({
    userName: 'Ada',
    firstName: 'Åda',
    lastName: 'Ñ',
    email: 'A_b@x.example',
    employeeNumber: 'Ab-7',
  });
  const bo = await site.addPerson({ userName: 'bo', firstName: 'Bo', employeeNumber: 'É7' });
  await call(groups.add, { groupName: 'Nights, East', ...selected(ada, bo) });
  await call(groups.add, { groupName: 'Days', ...selected(bo) });
  await call(groups.add, { groupName: 'Empty' });
  const client = await site.asApplication();
  const found = async (filter, attributes) =>
    (
      await client.search(`o=${application.applicationKey}`, { filter, attributes })
    ).searchEntries.map(({ dn }) => dn.split(/[=,]/)[1]);
  const [nights, isAda] = ['Nights\\2c East', `(member=UID=ada,${peopleDn})`];
  const filters = {
    '(employeeNumber=aB-7)': ['Ada'],
    '(employeeNumber=é7)': ['bo'],
    '(|(cn=ÅDA Ñ)(cn=days))': ['Ada', 'Days'],
    '(cn=Ada N)': [],
    '(mail=a_B*)': ['Ada'],
    [`(entryUUID=${bo.uniqueUserId.toUpperCase()})`]: ['bo'],
    [`(memberOf=cn=DAYS,${groupsDn})`]: ['bo'],
    [`(&(uid=ada)(memberOf=cn=Days,${groupsDn}))`]: [],
    [isAda]: [nights],
    [`(&(member=*)(!${isAda}))`]: ['Days'],
    '(member=uid=ad*)': [nights],
    '(objectClass=groupOfNames)': ['Days', nights],
    [`(|${'(uid=x)'.repeat(1500)}(uid=bo))`]: ['bo'],
  };
  for (const [filter, wanted] of Object.entries(filters)) {
    expect(await found(filter, ['cn']), filter).toEqual(wanted);
    expect(await found(`(!(!${filter}))`), filter).toEqual(wanted);
  }
});

test('a search that is abandoned stops, and the connection goes on', async () => {
  const { bindDn, peopleDn, application } = await withLdap();
  const socket = connect({ host: '127.0.0.1', port: endpoint.port, ca: endpoint.certificate });
  const limits = [
    number(2, tags.enumerated),
    number(0, tags.enumerated),
    number(0),
    number(0),
    number(0, 0x01),
  ];
  const search = wrap(0x63, [
    text(peopleDn),
    ...limits,
    text('uid', 0x87),
    wrap(tags.sequence, []),
  ]);
  const bind = wrap(0x60, [number(3), text(bindDn), text(application.applicationSecret, 0x80)]);
  const requests = [bind, search, number(2, 0x50), search];
  socket.write(
    Buffer.concat(
      requests.map((request, index) => wrap(tags.sequence, [number(index + 1), request])),
    ),
  );
  const answered = [];
  for await (const [id, { tag }] of messagesIn(socket))
    if (answered.push(numberOf(id)) && tag === 0x65) break;
  expect(answered).toEqual([1, 4, 4]);
});

test('a message past the limit ends its connection with a reason, and plain LDAP gets no answer', async () => {
  const address = { host: '127.0.0.1', port: endpoint.port };
  for (const header of ['3083010001', '3084ffffffff']) {
    const socket = connect({ ...address, ca: endpoint.certificate });
    socket.write(Buffer.from(header, 'hex'));
    expect(String(await buffer(socket))).toContain('at most 65536 bytes');
  }
  const plain = connectPlainly(address);
  plain.write(Buffer.from('300c020101600702010304008000', 'hex'));
  expect((await buffer(plain).catch(() => []))[0]).not.toBe(0x30);
  expect((await newClient().search('', { scope: 'base' })).searchEntries).toMatchObject([
    { supportedLDAPVersion: '3' },
  ]);
});

test("it is off until the installation's operator switches it on, and says when its port is taken", async () => {
  expect(wasOff).toMatchObject({ isOn: false, url: null });
  await expectRefusal(
    (await newHospital(rig)).owner(ldapEndpoint.set, { isOn: false }),
    'forbidden',
  );
  const { port, release } = await occupyPort();
  await operator(ldapEndpoint.set, { isOn: true, port });
  expect(await operator(ldapEndpoint.get)).toMatchObject({
    problem: expect.stringContaining('EADDRINUSE'),
    certificate: endpoint.certificate,
  });
  await release();
  expect((await operator(ldapEndpoint.get)).problem).toBeNull();

  await operator(ldapEndpoint.set, { isOn: false });
  await operator(ldapEndpoint.get);
  await expect(once(connectPlainly(port, '127.0.0.1'), 'connect')).rejects.toThrow('ECONNREFUSED');
});
