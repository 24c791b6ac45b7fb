// What a restore keeps of the database that it replaces.
import { randomBytes } from 'node:crypto';
import { expect, inject, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { approvals, evidence } from '#contract/epcs';
import { backups } from '#contract/hosting/backups';
import { badges } from '#contract/methods/badges';
import { biometrics } from '#contract/methods/biometrics';
import { apiKeys } from '#contract/people/api-keys';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { stations } from '#contract/people/stations';
import { lockStatus, users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { desktopAccess, devices } from '#contract/sync/devices';
import { commandActor, rotateKeys } from '#service';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { newWard } from '#tests/access/delegations/rig.ts';
import { idOf, newHospital } from '#tests/epcs/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  minute,
  outcomes,
  password,
  selected,
  verification,
} from '#tests/rigs/service.ts';
import { addNurse, newWorkstation } from '#tests/sync/devices/rig.ts';
import { buildHospital, expectLogsIntact, expectWhole } from './hospital.ts';
import { restorableInstallation, restorableService } from './rig.ts';

const namesOf = ({ carriedOver }) =>
  Object.fromEntries(carriedOver.map(({ kind, names }) => [kind, names]));
const userNames = async ({ call }) => (await call(users.list)).rows.map(({ userName }) => userName);

test('whoever and whatever was shut out since the backup stays out, and is listed', async () => {
  const { rig, company } = await restorableInstallation();
  const { call, signIn } = company;
  const add = (userName, more) =>
    company.addPerson({
      userName,
      firstName: userName,
      lastName: '',
      secrets: { password },
      ...more,
    });
  const leaver = await add('leaver', { roleId: roleIds.owner });
  const [deleted, locked, changed] = [
    await add('deleted'),
    await add('locked'),
    await add('changed'),
  ];
  const demoted = await add('demoted', { roleId: roleIds.owner });
  const nurse = await add('nurse', { uid: '1EA68671', department: 'Ward 4' });
  const key = await company.keyFor(roleIds.helpDesk);
  const station = await company.newStation();
  const [charts, pager] = [
    await addApplication(rig, company),
    await addApplication(rig, company, { name: 'Pager' }),
  ];
  const file = await rig.backUp(company);

  rig.clock.now += minute;
  await call(users.offboard, selected(leaver));
  await call(users.delete, selected(deleted));
  await call(users.setLock, { ...selected(locked), status: lockStatus.lock, reason: 'Inquiry' });
  await call(users.giveRole, { ...selected(demoted), roleId: roleIds.user });
  await company.setSecrets(changed, { password: 'Quay-Beacon-Tide-77' });
  await call(badges.reportLost, { badgeId: nurse.badge.badgeId });
  const listed = (await call(apiKeys.list)).rows.find(({ roleId }) => roleId === roleIds.helpDesk);
  await call(apiKeys.revoke, { keyId: listed.keyId });
  await call(stations.setStatus, { stationId: station.stationId, status: 'blocked' });
  const owner = await company.session();
  await owner(applications.resetSecret, { applicationId: charts.applicationId });
  await owner(applications.delete, { applicationId: pager.applicationId });
  const before = await company.log();

  const restored = await rig.restore(file);
  expect(namesOf(restored)).toMatchObject({
    peopleOut: ['deleted (deleted)', 'leaver (leaver)', 'locked (locked)'],
    roles: ['demoted (demoted)'],
    secrets: ['changed (changed)', 'leaver (leaver)'],
    badges: ['nurse (nurse)'],
    apiKeys: [listed.name],
    stations: ['Ward 4'],
    applications: ['Charts', 'Pager'],
  });
  expect(restored.needsReview).toBe(false);
  expect(
    await outcomes(['leaver', 'deleted', 'locked', 'changed'].map((name) => signIn(name))),
  ).not.toContain('ok');
  expect((await signIn('changed', 'Quay-Beacon-Tide-77')).state).toBe('signedIn');
  expect((await call(users.get, idOf(demoted))).roleId).toBe(roleIds.user);
  expect((await call(badges.list, idOf(nurse))).rows).toMatchObject([{ status: 'lost' }]);
  await expectRefusal(lightClientFor(rig.url, key)(users.list), 'credentialMissing');
  expect((await call(stations.list)).rows).toMatchObject([{ status: 'blocked' }]);
  expect(
    await outcomes([charts, pager].map(({ verify }) => verify(withPassword(nurse, password)))),
  ).not.toContain('ok');

  expect(await company.log()).toEqual(expect.arrayContaining(before));
  await expectLogsIntact(rig);
  expect((await call(backups.lastRestore)).restore).toMatchObject({
    needsReview: false,
    carriedOver: restored.carriedOver,
  });
});

test('what was added, given or edited since is taken back, and a deleted group returns', async () => {
  const { rig, company } = await restorableInstallation();
  const { call } = company;
  const ana = await company.addPerson({ userName: 'ana', department: 'Ward 4' });
  const ben = await company.addPerson({ userName: 'ben' });
  const group = (groupName) => call(groups.add, { groupName, ...selected(ana) });
  const [nurses, nights] = [await group('Nurses'), await group('Nights')];
  const file = await rig.backUp(company);

  await call(users.edit, { ...idOf(ana), department: 'Wrong' });
  await call(users.giveRole, { ...selected(ben), roleId: roleIds.helpDesk });
  await call(groups.removeMembers, { groupId: nurses.groupId, ...selected(ana) });
  await call(groups.addMembers, { groupId: nurses.groupId, ...selected(ben) });
  await call(groups.delete, { groupIds: [nights.groupId] });
  await company.addPerson({ userName: 'later', uid: '1EA68671', secrets: { password } });
  await company.deactivate(await company.addPerson({ userName: 'came-and-went' }));
  const key = await company.keyFor(roleIds.owner);

  await rig.restore(file);
  expect((await call(users.get, idOf(ana))).department).toBe('Ward 4');
  expect((await call(users.get, idOf(ben))).roleId).toBe(roleIds.user);
  expect((await call(groups.members, { groupId: nurses.groupId })).rows).toEqual([]);
  expect((await call(groups.members, { groupId: nights.groupId })).rows).toMatchObject([idOf(ana)]);
  // Without the second, last week's file would add them anew.
  expect((await userNames(company)).sort()).toEqual(['ana', 'ben', 'came-and-went', 'owner']);
  await expectRefusal(lightClientFor(rig.url, key)(users.list), 'credentialMissing');
  await company.addPerson({ userName: 'later', uid: '1EA68671' });
});

test('a key that was taken over keeps its new secret', async () => {
  const { rig, company } = await restorableInstallation();
  await company.addPerson({ userName: 'leaver', roleId: roleIds.owner, secrets: { password } });
  const made = { name: 'HR feed', roleId: roleIds.owner };
  const { key: old } = await (await company.session('leaver'))(apiKeys.create, made);
  const file = await rig.backUp(company);
  const { keyId } = (await company.call(apiKeys.list)).rows.find(({ name }) => name === made.name);
  const { key } = await (await company.session())(apiKeys.takeOver, { keyId });

  expect(namesOf(await rig.restore(file)).apiKeys).toEqual(['HR feed']);
  await expectRefusal(lightClientFor(rig.url, old)(users.list), 'credentialMissing');
  await lightClientFor(rig.url, key)(users.list);
});

test('a deleted group returns without the applications that it opened', async () => {
  const { rig, company } = await restorableInstallation();
  const ana = await company.addPerson({ secrets: { password } });
  const { groupId } = await company.call(groups.add, { groupName: 'Agency', ...selected(ana) });
  const { applicationId, verify } = await addApplication(rig, company, { isForEveryone: false });
  await company.call(applications.assign, { applicationId, groupIds: [groupId] });
  const file = await rig.backUp(company);
  await company.call(groups.delete, { groupIds: [groupId] });

  expect(namesOf(await rig.restore(file))).toHaveProperty('applications');
  await expectRefusal(verify(withPassword(ana, password)), 'notAssigned');
});

test('a workstation stays restricted, a portal closed, and the zone as it was last chosen', async () => {
  const { rig, company } = await restorableInstallation();
  const { call } = company;
  const { deviceId, signIn } = await newWorkstation(rig, company);
  const [nurse, porter] = [await addNurse(company), await addNurse(company)];
  const { groupId } = await call(groups.add, { groupName: 'Nurses', ...selected(nurse) });
  const { workstationGroupId } = await call(desktopAccess.saveGroup, { groupName: 'ICU' });
  const bound = { groupIds: [groupId], workstationGroupIds: [workstationGroupId] };
  await call(desktopAccess.saveRule, { name: 'ICU nurses', ...bound, tapSignsOut: true });
  await call(devices.edit, { deviceId, isAutoLogin: true });
  const file = await rig.backUp(company);
  await call(devices.move, { deviceIds: [deviceId], workstationGroupId });
  await call(devices.edit, { deviceId, isAutoLogin: false });

  await rig.restore(file);
  await expectRefusal(signIn(porter.userName), 'policyDenied');
  expect((await call(devices.get, { deviceId })).isAutoLogin).toBe(false);

  await call(companies.saveSettings, { isUserPortalEnabled: false });
  await call(companies.saveCompany, { timeZone: 'America/Chicago' });
  await rig.restore(file);
  expect(await call(companies.settings)).toMatchObject({
    isUserPortalEnabled: false,
    timeZone: 'America/Chicago',
  });
});

test('a delegation that was put off stays so', async () => {
  const rig = await restorableService();
  const { company, zoe, jun, inDays, delegate, applicationId } = await newWard(rig);
  const { delegationId } = await delegate(zoe.call, jun, { endDate: inDays(30) });
  const file = await rig.backUp(company);
  const dates = { startDate: inDays(20), endDate: inDays(30) };
  await zoe.call(delegations.edit, { delegationId, applicationIds: [applicationId], ...dates });
  await rig.restore(file);
  expect((await company.call(delegations.list)).rows).toMatchObject([{ state: 'upcoming' }]);
});

test('an older backup restored by mistake takes nothing from the newer one that follows it', async () => {
  const { rig, company } = await restorableInstallation();
  const { call } = company;
  const ana = await company.addPerson({ userName: 'ana' });
  const { groupId } = await call(groups.add, { groupName: 'Nurses' });
  const older = await rig.backUp(company);
  const ben = await company.addPerson({ userName: 'ben', secrets: { password } });
  await call(groups.addMembers, { groupId, ...selected(ana, ben) });
  const key = await company.keyFor(roleIds.helpDesk);
  const newer = await rig.backUp(company);
  const listed = (await call(apiKeys.list)).rows.find(({ roleId }) => roleId === roleIds.helpDesk);
  await call(apiKeys.revoke, { keyId: listed.keyId });

  await rig.restore(older);
  await rig.restore(newer);
  expect((await call(groups.members, { groupId })).total).toBe(2);
  expect((await company.signIn('ben')).state).toBe('signedIn');
  await expectRefusal(lightClientFor(rig.url, key)(users.list), 'credentialMissing');
  await expectLogsIntact(rig);
});

test('the owner who took over since is kept, under a name that someone else had then', async () => {
  const { rig, company } = await restorableInstallation();
  const first = await company.addPerson({ userName: 'chief' });
  const file = await rig.backUp(company);
  await company.call(users.edit, { ...idOf(first), userName: 'former-chief' });
  await company.addPerson({ userName: 'chief', roleId: roleIds.owner, secrets: { password } });
  await company.call(users.offboard, { uniqueUserIdList: [company.ownerId] });

  await rig.restore(file);
  expect((await (await company.session('chief'))(sessions.operator)).permissions).toContain(
    'owners.manage',
  );
  expect(await outcomes([company.signIn('owner')])).not.toContain('ok');
  expect((await company.call(users.get, idOf(first))).userName).toBe('former-chief');
});

test('a suspended doctor stays so, a used code stays used, and each signing stays on record', async () => {
  const { rig, company } = await restorableInstallation();
  const site = await newHospital(rig, company);
  const [diverter, doctor] = [await site.addActive(), await site.addActive()];
  const file = await rig.backUp(company);

  const used = doctor.answers();
  await site.check(doctor, used);
  await site.check(diverter);
  await site.call(approvals.suspend, { ...idOf(diverter), note: 'Diversion' });
  const newcomer = await site.addActive();
  await site.check(newcomer);

  expect(namesOf(await rig.restore(file)).signing).toEqual([
    expect.stringContaining(diverter.userName),
  ]);
  await expectRefusal(site.check(diverter), 'prescriberSuspended');
  expect(await outcomes([site.check(doctor, used)])).not.toContain('ok');
  expect((await site.check(doctor)).state).toBe('verified');
  expect(await site.call(evidence.pack, idOf(diverter))).toMatchObject({
    passedChecks: 1,
    suspensions: [{ note: 'Diversion' }],
  });
  expect((await site.call(evidence.pack, idOf(newcomer))).passedChecks).toBe(1);
});

test('a destroyed template stays destroyed, through a rotation of the keys in between', async () => {
  const rig = await restorableService();
  const hospital = await buildHospital(rig, { withEveryFeature: true });
  const file = await rig.backUp(hospital);
  const { uniqueUserId } = hospital.facts;
  const customer = await rig.newCompany();

  await rig.close();
  const [oldKey, newKey] = [rig.dataKey, randomBytes(32)];
  await rotateKeys(
    { database: rig.database, dataKey: async () => oldKey, clock: () => rig.clock.now },
    { newKey, keep: async () => undefined, actor: commandActor('test') },
  );
  rig.dataKey = newKey;
  await rig.restore(file);
  await expectWhole(rig, hospital.facts);
  expect((await customer.signIn('owner')).state).toBe('signedIn');

  await hospital.call(biometrics.withdraw, { uniqueUserId, verification });
  expect(namesOf(await rig.restore(file)).templates).toEqual(['Zoë Okafor (zokafor)']);
  const templates = rig.runtime.read(hospital.caller).db.selectFrom('biometricTemplates');
  expect(await templates.select('userId').execute()).toEqual([]);
  expect((await hospital.call(biometrics.receipts)).total).toBe(1);
});

test.skipIf(inject('postgres'))(
  'it needs no data key, unless the keys were rotated since',
  async () => {
    const { rig, company } = await restorableInstallation();
    const leaver = await company.addPerson({ userName: 'leaver' });
    const file = await rig.backUp(company);
    await company.deactivate(leaver);
    rig.dataKey = randomBytes(32);
    expect(namesOf(await rig.restore(file)).peopleOut).toHaveLength(1);
    await expectLogsIntact(rig);
  },
);
