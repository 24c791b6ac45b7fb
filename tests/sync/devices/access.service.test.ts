import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { launcher } from '#contract/access/launcher';
import { badgeFromHex } from '#contract/methods/badges';
import { groups } from '#contract/people/groups';
import { sessions } from '#contract/sign-in/sessions';
import {
  attendance,
  desktopAccess,
  devices,
  mostAccessRules,
  mostWorkstationGroups,
  workstation,
} from '#contract/sync/devices';
import { insertMany } from '#service/platform/core';
import { exportFile } from '#tests/rigs/files.ts';
import { expectRefusal, minute, pin, selected, useService } from '#tests/rigs/service.ts';
import { addNurse, newWorkstation } from './rig.ts';

const rig = useService();

async function newIcu({ tapSignsOut = true } = {}) {
  const company = await rig.newCompany();
  const { call } = company;
  const [ward, nurse, porter] = [
    await newWorkstation(rig, company),
    await addNurse(company),
    await addNurse(company, { firstName: 'Sam' }),
  ];
  const { groupId } = await call(groups.add, { groupName: 'Nurses', ...selected(nurse) });
  const { workstationGroupId } = await call(desktopAccess.saveGroup, { groupName: 'ICU' });
  await call(devices.move, { deviceIds: [ward.deviceId], workstationGroupId });
  const rule = {
    name: 'ICU nurses',
    groupIds: [groupId],
    workstationGroupIds: [workstationGroupId],
    tapSignsOut,
  };
  const { accessRuleId } = await call(desktopAccess.saveRule, rule);
  return { company, call, ward, nurse, porter, groupId, workstationGroupId, rule, accessRuleId };
}

test("a rule admits its groups and the workstation's own users, and the log names it", async () => {
  const { company, call, ward, nurse, porter, accessRuleId } = await newIcu();
  expect((await ward.tap(nurse.uid)).state).toBe('factorNeeded');
  await expectRefusal(ward.tap(porter.uid), 'policyDenied');
  await expectRefusal(ward.signIn(porter.userName), 'policyDenied');
  expect((await company.log({ event: 'signIn' }))[0].detail.decidedBy).toBe(
    'Desktop access at Ward 4: not admitted by ICU nurses',
  );
  const elsewhere = await newWorkstation(rig, company);
  expect((await elsewhere.tap(porter.uid)).state).toBe('factorNeeded');

  const { deviceId } = ward;
  await call(devices.saveUsers, { deviceId, ...selected(porter) });
  expect((await call(devices.users, { deviceId })).rows).toMatchObject([
    { fullName: 'Sam Okafor' },
  ]);
  const { flowId } = await ward.tap(porter.uid);
  await call(devices.saveUsers, { deviceId, uniqueUserIdList: [] });
  await expectRefusal(
    ward.call(sessions.answer, { flowId, factor: 'pin', answer: pin }),
    'policyDenied',
  );

  await call(desktopAccess.deleteRule, { accessRuleId });
  expect((await ward.tap(porter.uid)).state).toBe('factorNeeded');
});

test('a rule that is saved meanwhile stops unlocking and launching, except for an owner', async () => {
  const { company, call, ward, nurse, groupId } = await newIcu();
  const [session, owner] = [await ward.tapIn(nurse), await ward.session('owner')];
  const add = (name, settings) => owner(applications.add, { name, settings, isForEveryone: true });
  const homeUrl = 'https://rota.example/';
  const web = await add('Rota', { kind: 'web', url: homeUrl });
  const mail = await add('Mail', { kind: 'oidc', redirectUris: [homeUrl], homeUrl });
  const unlock = () => session(sessions.confirmIdentity, { factor: 'pin', answer: pin });
  await unlock();

  await call(groups.removeMembers, { groupId, ...selected(nurse) });
  await expectRefusal(unlock(), 'keptOutHere');
  await expectRefusal(session(launcher.open, { applicationId: web.applicationId }), 'keptOutHere');
  const inBrowser = { applicationId: mail.applicationId };
  await expectRefusal(session(launcher.address, inBrowser), 'keptOutHere');
  for (const event of ['signIn', 'identityConfirmed'])
    expect((await company.log({ event }))[0].detail.decidedBy).toContain('ICU nurses');
  expect(await owner(launcher.address, inBrowser)).toHaveProperty('url');
});

test('a locked session that someone else clears away is not logged as their own sign-out, and adds no time', async () => {
  const { company, call, ward, nurse } = await newIcu();
  for (const cause of ['takeOver', 'lockScreen', 'remoteUnlock']) {
    const session = await ward.tapIn(nurse);
    rig.clock.now += 2 * minute;
    await session(sessions.signOut, { cause });
    const [record] = await company.log();
    expect(record).toMatchObject({ event: 'lockedSessionEnded', detail: { endedBy: cause } });
    expect([record.actorId, record.subjectId]).toEqual([null, nurse.uniqueUserId]);
  }
  expect(await call(attendance.report)).toMatchObject({
    totalMinutes: 2,
    rows: [{ ending: 'none' }, { ending: 'none' }, { ending: 'signOut' }],
  });
});

test('an owner whom no rule admits keeps their password there, and loses the tap', async () => {
  const { company, ward } = await newIcu();
  await company.enrol({ uniqueUserId: company.ownerId }, '1EA68671');
  await expectRefusal(ward.tap('1EA68671'), 'firstFactorNotAllowed');
  expect((await ward.signIn('owner')).state).toBe('signedIn');
});

test('what a rule names cannot be deleted, and names are not shared', async () => {
  const { call, groupId, workstationGroupId, rule, accessRuleId, ward } = await newIcu();
  await expectRefusal(call(groups.delete, { groupIds: [groupId] }), 'stillInUse');
  await expectRefusal(call(desktopAccess.deleteGroup, { workstationGroupId }), 'stillInUse');
  await expectRefusal(call(desktopAccess.saveRule, rule), 'accessRuleNameTaken');
  await expectRefusal(
    call(desktopAccess.saveGroup, { groupName: 'icu' }),
    'workstationGroupNameTaken',
  );
  const { call: stranger } = await rig.newCompany();
  await expectRefusal(
    stranger(desktopAccess.saveRule, { ...rule, accessRuleId }),
    'accessRuleNotFound',
  );
  await expectRefusal(
    stranger(devices.add, { deviceName: 'Mine', workstationGroupId }),
    'workstationGroupNotFound',
  );

  await call(desktopAccess.deleteRule, { accessRuleId });
  await call(desktopAccess.deleteGroup, { workstationGroupId });
  expect((await call(devices.get, { deviceId: ward.deviceId })).workstationGroupId).toBeNull();
});

test('a tap signs out only its own person, and only where a rule or auto-login says so', async () => {
  const { company, call, ward, nurse, porter } = await newIcu({ tapSignsOut: false });
  const session = await ward.tapIn(nurse);
  const own = badgeFromHex(nurse.uid);
  await expectRefusal(session(workstation.tapOut, own), 'tapDoesNotSignOut');
  await call(devices.edit, { deviceId: ward.deviceId, isAutoLogin: true });
  expect(await session(workstation.here)).toMatchObject({ tapSignsOut: true, isAutoLogin: true });
  const unsigned = await company.session(nurse.userName);
  await expectRefusal(unsigned(workstation.tapOut, own), 'stationNotApproved');

  expect(await session(workstation.tapOut, badgeFromHex(porter.uid))).toEqual({
    isSignedOut: false,
    isKnown: true,
  });
  expect((await session(workstation.tapOut, badgeFromHex('04AABBCCDDEE80'))).isKnown).toBe(false);
  expect(await session(workstation.isOwnBadge, own)).toEqual({ isOwn: true });
  expect(await session(workstation.isOwnBadge, badgeFromHex(porter.uid))).toEqual({ isOwn: false });
  await expectRefusal(unsigned(workstation.isOwnBadge, own), 'stationNotApproved');
  expect(await session(workstation.tapOut, own)).toMatchObject({ isSignedOut: true });
  await expectRefusal(session(sessions.operator), 'unauthorized');
});

test('the attendance report has each tap in, with how it ended', async () => {
  const { company, call, ward, nurse, porter, workstationGroupId } = await newIcu();
  const stay = async (minutes, leave) => {
    const session = await ward.tapIn(nurse);
    rig.clock.now += minutes * minute;
    await leave?.(session);
  };
  await stay(3, (session) => session(workstation.tapOut, badgeFromHex(nurse.uid)));
  await stay(2, (session) => session(sessions.signOut));
  await stay(1, () => call(sessions.endAll, selected(nurse)));
  const startDate = new Date(rig.clock.now).toISOString();
  await stay(1);
  await ward.signIn(nurse.userName);

  expect(await call(attendance.report, { workstationGroupId })).toMatchObject({
    totalMinutes: 5,
    rows: [
      { ending: 'present', minutes: null, deviceName: 'Ward 4', fullName: 'Zoë Okafor' },
      { ending: 'none', minutes: null, leftAt: null },
      { ending: 'signOut', minutes: 2 },
      { ending: 'tap', minutes: 3 },
    ],
  });
  expect((await call(attendance.report, { startDate })).total).toBe(1);
  expect((await call(attendance.report, { uniqueUserId: porter.uniqueUserId })).total).toBe(0);
  await expectRefusal(
    call(attendance.report, { startDate, endDate: '2020-01-01T00:00:00Z' }),
    'invalidInput',
  );
  expect(String(await exportFile(company.call, attendance.report, 'csv'))).toContain(',3,tap');
  expect((await (await rig.newCompany()).call(attendance.report)).total).toBe(0);
});

test('groups and rules stop at their limits', async () => {
  const { company, call, rule } = await newIcu();
  const some = (count, row) => Array.from({ length: count - 1 }, () => row(randomUUID()));
  await rig.runtime.transact(company.caller, undefined, async (context) => {
    await insertMany(
      context,
      'workstationGroups',
      some(mostWorkstationGroups, (id) => ({ id, name: id, nameKey: id })),
    );
    await insertMany(
      context,
      'accessRules',
      some(mostAccessRules, (id) => ({ id, settings: JSON.stringify(rule) })),
    );
  });
  await expectRefusal(
    call(desktopAccess.saveGroup, { groupName: 'More' }),
    'tooManyWorkstationGroups',
  );
  await expectRefusal(
    call(desktopAccess.saveRule, { ...rule, name: 'More' }),
    'tooManyAccessRules',
  );
});
