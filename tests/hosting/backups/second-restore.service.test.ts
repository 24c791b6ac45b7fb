// A restore over data that an earlier restore has made.
import { expect, test } from 'vitest';
import { approvals, evidence } from '#contract/epcs';
import { backups } from '#contract/hosting/backups';
import { badges } from '#contract/methods/badges';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { idOf, newHospital } from '#tests/epcs/rig.ts';
import { expectRefusal, minute, outcomes, password, selected } from '#tests/rigs/service.ts';
import { expectLogsIntact } from './hospital.ts';
import { restorableInstallation } from './rig.ts';

const newPassword = 'Quay-Beacon-Tide-77';

test('what was taken from someone stays so, though a restore in between had never heard of them', async () => {
  const { rig, company } = await restorableInstallation();
  const { call } = company;
  const { groupId: old } = await call(groups.add, { groupName: 'Pharmacy' });
  const older = await rig.backUp(company);
  const add = (userName, uid) =>
    company.addPerson({ userName, uid, roleId: roleIds.helpDesk, secrets: { password } });
  const [ben, kim] = [await add('ben', '1EA68671'), await add('kim', '1EA68672')];
  const { groupId: added } = await call(groups.add, { groupName: 'Nights' });
  for (const groupId of [old, added])
    await call(groups.addMembers, { groupId, ...selected(ben, kim) });
  const newer = await rig.backUp(company);

  rig.clock.now += minute;
  await call(badges.reportLost, { badgeId: ben.badge.badgeId });
  await company.setSecrets(ben, { password: newPassword });
  await call(users.giveRole, { ...selected(ben), roleId: roleIds.user });
  for (const groupId of [old, added])
    await call(groups.removeMembers, { groupId, ...selected(ben) });
  await rig.restore(older);
  await rig.restore(newer);

  const has = async (person, uid) => [
    ...(await outcomes([company.signIn(person.userName)])),
    (await company.lookUp(uid)).user?.userName,
    (await call(users.get, idOf(person))).roleId,
  ];
  expect(await has(ben, '1EA68671')).toEqual(['signInFailed', undefined, roleIds.user]);
  expect(await has(kim, '1EA68672')).toEqual(['ok', 'kim', roleIds.helpDesk]);
  for (const groupId of [old, added])
    expect((await call(groups.members, { groupId })).rows).toMatchObject([idOf(kim)]);
});

test('a membership that a restore took back stays away once someone has removed it too', async () => {
  const { rig, company } = await restorableInstallation();
  const { call } = company;
  const ana = await company.addPerson();
  const { groupId } = await call(groups.add, { groupName: 'Pharmacy' });
  const hers = { groupId, ...selected(ana) };
  const older = await rig.backUp(company);
  await call(groups.addMembers, hers);
  const newer = await rig.backUp(company);
  await rig.restore(older);
  await call(groups.addMembers, hers);
  await call(groups.removeMembers, hers);
  await rig.restore(newer);
  expect((await call(groups.members, { groupId })).total).toBe(0);
});

test('data with another history than the backup’s gives its removals and its records, and a review', async () => {
  const { rig, company } = await restorableInstallation();
  const { call } = company;
  const site = await newHospital(rig, company);
  const [doctor, diverting] = [await site.addActive(), await site.addActive()];
  const add = (userName, uid) => company.addPerson({ userName, uid, secrets: { password } });
  const [leaver, earlier, nurse] = [
    await add('leaver'),
    await add('earlier'),
    await add('nurse', '1EA68671'),
  ];
  const monday = await rig.backUp(company);
  await company.deactivate(earlier);
  const tuesday = await rig.backUp(company);

  const review = async () => (await company.session())(backups.confirmReview);
  await rig.recover(monday);
  await review();
  rig.clock.now += minute;
  const used = doctor.answers();
  await site.check(doctor, used);
  await call(approvals.suspend, { ...idOf(diverting), note: 'Diversion' });
  await call(users.offboard, selected(leaver));
  await call(badges.reportLost, { badgeId: nurse.badge.badgeId });
  await company.setSecrets(nurse, { password: newPassword });

  const { needsReview, carriedOver } = await rig.restore(tuesday);
  expect(needsReview).toBe(true);
  expect(carriedOver.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['peopleOut', 'signing', 'records']),
  );
  await review();
  const names = ['leaver', 'earlier', 'nurse'];
  expect(await outcomes(names.map((name) => company.signIn(name)))).not.toContain('ok');
  expect((await company.signIn('nurse', newPassword)).state).toBe('signedIn');
  expect((await company.lookUp('1EA68671')).user).toBeNull();
  await expectRefusal(site.check(diverting), 'prescriberSuspended');
  expect((await call(evidence.pack, idOf(doctor))).passedChecks).toBe(1);
  expect(await outcomes([site.check(doctor, used)])).not.toEqual(['ok']);
  expect((await site.check(doctor)).state).toBe('verified');
  await expectLogsIntact(rig);
});
