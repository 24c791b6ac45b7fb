import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { policies } from '#contract/access/policies';
import { groups } from '#contract/people/groups';
import { lockStatus, users } from '#contract/people/users';
import { scim, usualMapping } from '#contract/sync/scim';
import { anyCompany } from '#service/platform/core';
import { addApplication } from '#tests/access/applications/rig.ts';
import { exportFile } from '#tests/rigs/files.ts';
import {
  expectRefusal,
  failure,
  minute,
  newCompany,
  selected,
  startService,
  useService,
} from '#tests/rigs/service.ts';
import { startApplication } from './application.ts';
import { enterprise } from './rig.ts';

const shared = useService();

/** Lets a second pass whenever the condition does not hold yet, and wakes the worker as its timer would. */
async function until(rig, isReached) {
  while (!(await isReached())) {
    rig.clock.now += 1000;
    rig.runtime.commits.emit(anyCompany, new Set());
    await pause(15);
  }
}

/** Ana and Ben are in Ward 4, which has the application. */
async function newSite(rig = shared) {
  const [company, remote] = [await newCompany(rig), await startApplication()];
  onTestFinished(remote.close);
  const { call } = company;
  const { applicationId } = await addApplication(rig, company, { isForEveryone: false });
  const add = (userName) => company.addPerson({ userName, email: `${userName}@harbour.example` });
  const [ana, ben] = [await add('ana'), await add('ben')];
  const { groupId } = await call(groups.add, { groupName: 'Ward 4', ...selected(ana, ben) });
  await call(applications.assign, { applicationId, groupIds: [groupId] });
  const connection = { applicationId, url: remote.url, token: remote.token };
  const status = () => call(scim.provisioning, { applicationId });

  /** Waits until no run is due or under way, and every change has been looked at. */
  async function settle(service = rig) {
    const { db } = service.runtime.read(company.caller);
    await until(service, async () => {
      const { sequence } = await db.selectFrom('auditHeads').selectAll().executeTakeFirst();
      const row = await db.selectFrom('provisioners').selectAll().executeTakeFirst();
      const isWaiting = row.seenSequence === sequence || row.heldUntil > service.clock.now;
      return !row.claim && isWaiting && (row.dueAt ?? Infinity) > service.clock.now;
    });
  }

  return {
    ...{ company, call, remote, applicationId, groupId, ana, ben, add, connection, status, settle },
    save: async (more) => (await company.session())(scim.save, { ...connection, ...more }),
    join: (person) => call(groups.addMembers, { groupId, ...selected(person) }),
    log: async (filter) => (await call(scim.sent, { applicationId, ...filter })).rows,
  };
}

test('assigned people and groups are sent, and joins, edits, leaves and deactivations follow', async () => {
  const {
    company,
    call,
    remote,
    applicationId,
    groupId,
    ana,
    ben,
    add,
    save,
    join,
    settle,
    status,
    log,
  } = await newSite();
  const cy = await add('cy');
  await save();
  await settle();
  expect(remote.groups()).toEqual({ 'Ward 4': ['ana', 'ben'] });
  const first = remote.user('ana');
  expect(first).toMatchObject({
    externalId: ana.uniqueUserId,
    name: { familyName: 'Okafor' },
    emails: [{ value: 'ana@harbour.example' }],
  });
  expect(await status()).toMatchObject({ state: 'upToDate', people: 2, groups: 1 });

  remote.requests.length = 0;
  await add('unassigned');
  await settle();
  expect(remote.requests).toEqual([]);

  await join(cy);
  await call(users.edit, {
    uniqueUserId: ana.uniqueUserId,
    userName: 'adiaz',
    lastName: 'Díaz',
    email: null,
  });
  await call(groups.removeMembers, { groupId, ...selected(ben) });
  await call(groups.edit, { groupId, groupName: 'Ward 5' });
  await settle();
  expect([remote.groups(), remote.names(false)]).toEqual([{ 'Ward 5': ['adiaz', 'cy'] }, ['ben']]);
  expect(remote.user('adiaz')).toMatchObject({ id: first.id, displayName: 'Zoë Díaz' });
  expect(remote.user('adiaz').emails).toBeUndefined();

  await company.deactivate(cy);
  await join(ben);
  await settle();
  expect([remote.groups(), remote.names(false)]).toEqual([{ 'Ward 5': ['adiaz', 'ben'] }, ['cy']]);

  await call(applications.unassign, { applicationId, groupIds: [groupId] });
  await call(applications.assign, { applicationId, ...selected(ben) });
  await settle();
  expect([remote.groups(), remote.names()]).toEqual([{}, ['ben']]);
  expect(await log({ onlyFailures: true })).toEqual([]);
  expect(String(await exportFile(call, scim.sent, 'csv', { applicationId }))).toContain(
    'deactivateUser,Zoë Okafor (cy)',
  );
});

test('a mapping is applied to those already sent, and Start now mends what was changed there', async () => {
  const { call, remote, applicationId, ana, save, settle, status } = await newSite();
  await call(users.edit, { uniqueUserId: ana.uniqueUserId, department: 'Pharmacy' });
  await expectRefusal(call(scim.start, { applicationId }), 'provisioningNotFound');
  await save();
  await settle();
  const mapping = { ...usualMapping, userName: 'email', department: 'department' };
  await call(scim.saveMapping, { applicationId, mapping });
  expect(await call(scim.mapping, { applicationId })).toEqual(mapping);
  await settle();
  expect(remote.user('ana@harbour.example')[enterprise]).toEqual({ department: 'Pharmacy' });

  remote.store.Users.delete(remote.user('ben@harbour.example').id);
  remote.store.Groups.clear();
  remote.user('ana@harbour.example').active = false;
  await call(scim.start, { applicationId });
  await settle();
  expect(remote.groups()).toEqual({ 'Ward 4': remote.names() });
  expect([remote.names().length, (await status()).state]).toEqual([2, 'upToDate']);
  await call(scim.start, { applicationId });
  await settle();
  expect(remote.groups()).toEqual({ 'Ward 4': remote.names() });

  await save({ isEnabled: false, token: '' });
  await expectRefusal(call(scim.start, { applicationId }), 'provisioningOff');
  await call(scim.remove, { applicationId });
  expect([(await status()).state, remote.names().length]).toEqual(['notSetUp', 2]);
});

test("a newcomer never gets a leaver's account, and an account that was there is matched", async () => {
  const { call, remote, ana, add, save, join, settle, log } = await newSite();
  remote.store.Users.set('b', { id: 'b', userName: 'ben', title: 'Kept', active: true });
  remote.store.Users.set('c', { id: 'c', userName: 'cy', active: false });
  remote.store.Groups.set('g', { id: 'g', displayName: 'Ward 4', members: [{ value: 'theirs' }] });
  await save();
  await settle();
  expect(remote.user('ben')).toMatchObject({ id: 'b', title: 'Kept', displayName: 'Zoë Okafor' });
  const leaver = remote.user('ana');

  await call(users.delete, selected(ana));
  await join(await add('cy'));
  await join(await add('ana'));
  await settle();
  expect(remote.user('ana').id).not.toBe(leaver.id);
  expect(remote.store.Users.get(leaver.id)).toMatchObject({
    active: false,
    userName: expect.stringMatching(/^former-/),
  });
  expect(remote.groups()).toEqual({ 'Ward 4': ['ana', 'ben', 'theirs'] });
  expect((await log({ onlyFailures: true }))[0]).toMatchObject({
    subject: 'Zoë Okafor (cy)',
    problem: expect.stringContaining('someone else’s'),
  });
});

test('Retry-After is obeyed, and one refused person holds up nobody', async () => {
  const { remote, add, save, join, settle, status, log } = await newSite();
  remote.interfere = () => [429, { 'retry-after': '600' }];
  await save();
  await settle();
  const { state, lastRunAt, nextTryAt } = await status();
  expect([state, Date.parse(nextTryAt) - Date.parse(lastRunAt)]).toEqual(['retrying', 10 * minute]);
  shared.clock.now += 5 * minute;
  await join(await add('cy'));
  await settle();
  expect(remote.requests).toHaveLength(1);

  remote.interfere = ({ body }) =>
    body?.userName === 'ana' ? [400, {}, { detail: 'No seats.' }] : undefined;
  shared.clock.now += 5 * minute;
  await settle();
  expect(remote.names()).toEqual(['ben', 'cy']);
  expect(await log({ search: 'seats' })).toMatchObject([{ action: 'addUser', status: 400 }]);

  remote.interfere = undefined;
  shared.clock.now += 2 * minute;
  await settle();
  expect([remote.groups(), (await status()).state]).toEqual([
    { 'Ward 4': ['ana', 'ben', 'cy'] },
    'upToDate',
  ]);
});

test('an account whose answer was lost is still deactivated, by PUT where there is no PATCH', async () => {
  const { company, remote, ana, ben, save, settle } = await newSite();
  remote.interfere = ({ method }, usual) =>
    method === 'POST' ? usual().then(() => [504]) : undefined;
  await save({ sendsGroups: false });
  await settle();
  expect(remote.names()).toHaveLength(1);
  await company.deactivate(ana, ben);
  remote.interfere = ({ method }) => (method === 'PATCH' ? [501] : undefined);
  shared.clock.now += minute;
  await settle();
  expect([remote.names(), remote.names(false).length, remote.groups()]).toEqual([[], 1, {}]);
});

test('a run that a restart cuts short is finished after it, with no account made twice', async () => {
  const first = await startService();
  const { remote, save, settle } = await newSite(first);
  remote.interfere = ({ method }, usual) =>
    method === 'POST' ? usual().then(() => new Promise(() => {})) : undefined;
  await save();
  await until(first, () => remote.names().length === 1);
  await first.close();

  remote.interfere = undefined;
  const second = await startService({ database: first.database, dataKey: first.dataKey });
  onTestFinished(second.close);
  await settle(second);
  expect([remote.names(), remote.groups()]).toEqual([['ana', 'ben'], { 'Ward 4': ['ana', 'ben'] }]);
});

test('Test connection names the cause, and the token is sealed, never shown, and kept to its address', async () => {
  const { company, call, remote, connection, save, status } = await newSite();
  const attempt = (change) => call(scim.test, { ...connection, ...change });
  await attempt();
  expect((await failure(attempt({ token: 'wrong-token' }))).message).toBe(
    'The application answered 401. Bearer … is not known.',
  );
  expect((await failure(attempt({ url: 'http://app.example/scim' }))).fields).toHaveProperty('url');
  await expectRefusal(call(scim.save, connection), 'personNeeded');

  await save({ isEnabled: false });
  await attempt({ token: '' });
  expect((await failure(attempt({ token: '', url: `${remote.url}/other` }))).fields).toHaveProperty(
    'token',
  );
  const rows = await shared.runtime
    .read(company.caller)
    .db.selectFrom('provisioners')
    .selectAll()
    .execute();
  expect(JSON.stringify([rows, await status(), await company.log()])).not.toContain(remote.token);

  remote.interfere = () => [200, {}, { welcome: true }];
  await expectRefusal(attempt(), 'provisioningNotScim');
  shared.runtime.allowsLocalTargets = false;
  onTestFinished(() => void (shared.runtime.allowsLocalTargets = true));
  await expectRefusal(attempt(), 'addressNotAllowed');
});

test('a group that is made just as the settings change is still logged as added', async () => {
  const { remote, save, settle, log } = await newSite();
  remote.interfere = async ({ method, body }) => {
    if (method === 'POST' && body.displayName === 'Ward 4') await save();
  };
  await save();
  await settle();
  expect(remote.groups()).toEqual({ 'Ward 4': ['ana', 'ben'] });
  const aboutGroup = (await log()).filter(({ subject }) => subject === 'Ward 4');
  expect(aboutGroup.map(({ action }) => action)).toEqual(['updateGroup', 'addGroup']);
});

test('an account is inactive while its person is locked by hand or denied everywhere, and only then', async () => {
  const { call, remote, ana, groupId, applicationId, save, settle } = await newSite();
  const activeOnes = async () => {
    await settle();
    return ['ana', 'ben'].filter((name) => remote.user(name).active);
  };
  await save();
  await settle();

  const end = new Date(shared.clock.now + 60 * minute).toISOString();
  await call(users.setLock, {
    ...selected(ana),
    status: lockStatus.lock,
    reason: 'Review',
    until: end,
  });
  expect(await activeOnes()).toEqual(['ben']);
  // Nothing is written when a lock runs out.
  shared.clock.now += 61 * minute;
  await until(shared, () => remote.user('ana').active);

  const rule = {
    name: 'Out',
    groupIds: [groupId],
    applicationIds: [applicationId],
    action: 'deny',
  };
  const { ruleId } = await call(policies.saveRule, { ...rule, exceptUserIds: [ana.uniqueUserId] });
  expect(await activeOnes()).toEqual(['ana']);
  await call(policies.saveRule, { ...rule, ruleId, systems: ['ios'] });
  expect(await activeOnes()).toEqual(['ana', 'ben']);
});
