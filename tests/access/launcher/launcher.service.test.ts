import { expect, test } from 'vitest';
import { applications, categories } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { launcher } from '#contract/access/launcher';
import { policies } from '#contract/access/policies';
import { signInLog } from '#contract/access/sign-in-log';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { mayCallService } from '#main/allow-list.ts';
import { newWard, rota } from '#tests/access/delegations/rig.ts';
import { newBrowser } from '#tests/access/sso/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { expectRefusal, password, pin, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

const origin = 'https://rota.example';
const web = { kind: 'web', url: `${origin}/login` };
const credential = { userName: 'z.okafor', password: ' Site «secret» 9 ' };

/** Zoë has stored her password. `atDesk` signs someone in at an approved station. */
async function withStoredPassword() {
  const ward = await newWard(rig, web);
  const { company, applicationId } = ward;
  const station = await company.newStation();
  const atDesk = async (userName, { sign } = station) =>
    lightClientFor(rig.url, (await company.signIn(userName)).accessToken, sign);
  const call = await atDesk('zoe');
  await call(launcher.saveCredential, { applicationId, origin, ...credential });
  const stored = () => rig.runtime.read(company.caller).db.selectFrom('storedCredentials');
  return {
    ...ward,
    atDesk,
    call,
    open: (caller = call, fields) => caller(launcher.open, { applicationId, ...fields }),
    vault: () => stored().selectAll().execute(),
    lastSignIn: async () => (await company.log()).find(({ event }) => event === 'signIn'),
  };
}

async function rule({ company, applicationId }, { first, second, ...fields }) {
  const workflow = first && { name: `${first} ${second}`, first, second };
  const { workflowId } = workflow ? await company.call(policies.saveWorkflow, workflow) : {};
  const action = workflow ? 'demand' : 'deny';
  const named = { name: workflow?.name ?? 'Denied', applicationIds: [applicationId], position: 1 };
  await company.call(policies.saveRule, { ...named, action, workflowId, ...fields });
}

test('the launcher lists what is active, given and can be opened, with its category', async () => {
  const { company, zoe, jun, give, applicationId } = await newWard(rig, web);
  const saml = { kind: 'saml', entityId: 'urn:a', consumerUrls: [origin] };
  await give('Without a home', rota);
  await give('Asked only', { ...saml, entityId: 'urn:b', allowsUnsolicited: false });
  await give('Caller', { kind: 'api' });
  const off = await give('Off', { ...rota, homeUrl: origin });
  await company.call(applications.setStatus, { applicationId: off, status: 'inactive' });
  const oidcId = await give('Mail', { ...rota, homeUrl: `${origin}/home` });
  const samlId = await give('Pay', saml);
  const { categoryId } = await company.call(categories.save, { categoryName: 'Ward' });
  await company.call(applications.edit, { applicationId, categoryId });

  expect((await zoe.call(launcher.list)).rows).toMatchObject([
    { name: 'Mail', credential: null },
    { name: 'Pay' },
    { name: 'Rota', categoryName: 'Ward', credential: 'missing', url: web.url },
  ]);
  expect((await jun.call(launcher.list)).rows).toEqual([]);

  const before = await company.log();
  const addressOf = (id, { call } = zoe) => call(launcher.address, { applicationId: id });
  const followed = async (id) =>
    (await (await newBrowser(rig).open((await addressOf(id)).url)).ask()).url;
  expect(await followed(oidcId)).toBe(`${origin}/home`);
  expect(await followed(samlId)).toContain(`/start/${samlId}`);
  await expectRefusal(addressOf(oidcId, jun), 'launchNotAssigned');
  await expectRefusal(addressOf(off), 'applicationInactive');
  await expectRefusal(addressOf(applicationId), 'applicationOfOtherKind');
  expect(await company.log()).toEqual(before);
});

test('a stored password comes back only from opening, which the authentication log counts', async () => {
  const { company, call, open, vault, applicationId } = await withStoredPassword();
  expect(await open()).toMatchObject({ state: 'permitted', credential, settings: web });
  const { rows } = await company.call(signInLog.list, { applicationId });
  expect(rows).toMatchObject([
    { person: 'Zoe Okafor (zoe)', application: 'Rota', outcome: 'success', factors: ['password'] },
  ]);
  const elsewhere = [await company.log(), await call(launcher.list), await vault()];
  expect(JSON.stringify(elsewhere)).not.toMatch(/secret»|z\.okafor/);
  expect(mayCallService(launcher.open, { name: 'signedIn' })).toBe(false);

  await call(launcher.forgetCredential, { applicationId });
  await expectRefusal(open(), 'vaultEmpty');
});

test('a browser, a script and a station that is not approved are given no password', async () => {
  const { company, zoe, open, atDesk, lastSignIn, applicationId } = await withStoredPassword();
  await expectRefusal(open(zoe.call), 'launchNeedsStation');
  const stranger = await company.newStation({ isEmbedded: false });
  await expectRefusal(open(await atDesk('zoe', stranger)), 'launchNeedsStation');
  await expectRefusal(open(company.call), 'personNeeded');

  const { companyHostName } = company;
  const signedIn = await fetch(rig.url + sessions.signIn.route.split(' ')[1], {
    method: 'POST',
    headers: { [headers.hosted]: '1', 'content-type': 'application/json' },
    body: JSON.stringify({ companyHostName, userName: 'zoe', password }),
  });
  const [, token] = /=([^;]+)/.exec(signedIn.headers.get('set-cookie'));
  const { sign } = await company.newStation();
  await expectRefusal(open(lightClientFor(rig.url, token, sign)), 'launchNeedsConsole');
  expect(await lastSignIn()).toMatchObject({ outcome: 'failure', detail: { applicationId } });
});

test('moving an application to another origin collects nothing', async () => {
  const { company, call, open, applicationId } = await withStoredPassword();
  const move = (url) =>
    company.call(applications.edit, { applicationId, settings: { ...web, url } });
  for (const url of ['https://rota.example:8443/login', 'https://www.rota.example/login']) {
    await move(url);
    await expectRefusal(open(), 'vaultEmpty');
  }
  expect((await call(launcher.list)).rows[0].credential).toBe('moved');
  const saving = call(launcher.saveCredential, { applicationId, origin, ...credential });
  await expectRefusal(saving, 'vaultOriginChanged');
  await move(`${origin}/new/login`);
  expect((await open()).credential).toEqual(credential);
});

test('opening obeys assignment and status, and offboarding or deleting destroys what is stored', async () => {
  const ward = await withStoredPassword();
  const { company, zoe, jun, call, open, vault, applicationId } = ward;
  await expectRefusal(open(await ward.atDesk('jun')), 'launchNotAssigned');
  const storing = { applicationId, origin, ...credential };
  await expectRefusal(jun.call(launcher.saveCredential, storing), 'launchNotAssigned');
  await company.call(applications.setStatus, { applicationId, status: 'inactive' });
  await expectRefusal(open(), 'applicationInactive');

  await call(launcher.saveOwn, { name: 'Journal', settings: web, credential });
  await company.call(applications.delete, { applicationId });
  expect(await vault()).toHaveLength(1);
  await ward.owner(users.offboard, selected(zoe));
  expect(await vault()).toEqual([]);
});

test("the application's policy asks for what the session has not proved, and can deny", async () => {
  const ward = await withStoredPassword();
  const { company, zoe, open } = ward;
  await rule(ward, { first: ['password'], second: ['pin'] });
  await expectRefusal(open(), 'factorNotEnrolled');
  await company.setSecrets(zoe, { pin });
  const [call, other] = [await ward.atDesk('zoe'), await ward.atDesk('zoe')];
  const asked = { state: 'proofNeeded', challenges: [expect.objectContaining({ factor: 'pin' })] };
  await call(sessions.confirmIdentity, { factor: 'password', answer: password });
  expect(await open(call)).toEqual(asked);
  await call(sessions.confirmIdentity, { factor: 'pin', answer: pin });
  expect((await open(call)).credential).toEqual(credential);
  expect((await ward.lastSignIn()).detail.factors).toBe('password,pin');
  expect(await open(other)).toEqual(asked);

  await rule(ward, {});
  await expectRefusal(open(call), 'policyDenied');
  expect((await ward.lastSignIn()).detail.decidedBy).toContain('Denied');
});

test("a delegate opens it with the delegator's password, and the log names both", async () => {
  const ward = await withStoredPassword();
  const { company, zoe, jun, open, applicationId } = ward;
  const asJun = await ward.atDesk('jun');
  const forZoe = () => open(asJun, { actingFor: zoe.uniqueUserId });
  await expectRefusal(forZoe(), 'delegationNotInForce');
  const { delegationId } = await ward.delegate(zoe.call, jun);
  expect((await asJun(launcher.list)).rows).toMatchObject([
    { actingFor: { fullName: 'Zoe Okafor' }, credential: 'saved' },
  ]);
  expect(await forZoe()).toMatchObject({ credential, userName: 'zoe' });
  expect((await company.call(signInLog.list, { applicationId })).rows[0]).toMatchObject({
    person: 'Jun Okafor (jun)',
    actingFor: 'Zoe Okafor (zoe)',
  });
  expect((await zoe.call(selfService.activity)).rows[0]).toMatchObject({
    event: 'delegationUsed',
    by: 'Jun Okafor (jun)',
    application: 'Rota',
  });
  await expectRefusal(open(asJun), 'launchNotAssigned');

  await zoe.call(launcher.forgetCredential, { applicationId });
  await expectRefusal(forZoe(), 'vaultEmptyForDelegator');
  const { groupId } = await company.call(groups.add, { groupName: 'Barred', ...selected(zoe) });
  await rule(ward, { groupIds: [groupId] });
  await expectRefusal(forZoe(), 'policyDenied');
  await zoe.call(delegations.delete, { uniqueDelegationList: [delegationId] });
  await expectRefusal(forZoe(), 'delegationNotInForce');
});

test("a person's own application is theirs alone, and forgets its password when it moves", async () => {
  const { owner, call, open, vault } = await withStoredPassword();
  const own = { name: 'Journal', settings: web };
  const { applicationId } = await call(launcher.saveOwn, { ...own, credential });
  await expectRefusal(call(launcher.saveOwn, { ...own, name: 'JOURNAL' }), 'vaultNameTaken');
  const plain = { name: 'Plain', settings: { kind: 'web', url: 'http://journal.example' } };
  await expectRefusal(call(launcher.saveOwn, plain), 'invalidInput');
  for (const operation of [launcher.getOwn, launcher.open, launcher.deleteOwn])
    await expectRefusal(owner(operation, { applicationId }), 'applicationNotFound');
  await expectRefusal(owner(launcher.saveOwn, { ...own, applicationId }), 'applicationNotFound');

  await call(launcher.saveOwn, { ...own, applicationId, name: 'Renamed' });
  expect(await open(call, { applicationId })).toMatchObject({ name: 'Renamed', credential });
  const settings = { kind: 'web', url: 'https://journal.example' };
  await call(launcher.saveOwn, { ...own, applicationId, settings });
  expect(await vault()).toHaveLength(1);
  await call(launcher.deleteOwn, { applicationId });
  expect((await call(launcher.list)).rows).toMatchObject([{ name: 'Rota' }]);
});

test('a program that the station does not allow is logged as refused', async () => {
  const { give, call, open, lastSignIn } = await withStoredPassword();
  const program = '/opt/viewer';
  const applicationId = await give('Viewer', { kind: 'thickClient', program });
  await expectRefusal(open(call, { applicationId }), 'launchProgramNotAllowed');
  expect(await lastSignIn()).toMatchObject({ outcome: 'failure', detail: { applicationId } });
  const permit = await open(call, { applicationId, allowedPrograms: [program] });
  expect(permit).toMatchObject({ state: 'permitted', credential: null });
  expect(await lastSignIn()).toMatchObject({ outcome: 'success', detail: { program } });
});
