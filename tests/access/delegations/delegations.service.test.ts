import { expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { groups } from '#contract/people/groups';
import { notifications } from '#contract/people/notifications';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { findApplication } from '#service/access/applications';
import { delegatorsOf } from '#service/access/delegations';
import { findUser } from '#service/people/users';
import { lightClientFor } from '#tests/rigs/command.ts';
import { day, expectRefusal, failure, minute, selected, useService } from '#tests/rigs/service.ts';
import { newWard, rota } from './rig.ts';

const rig = useService();

async function actsFor(ward, { uniqueUserId }, applicationId = ward.applicationId) {
  const context = rig.runtime.read(ward.company.caller);
  const user = await findUser(context, uniqueUserId);
  const found = await delegatorsOf(context, user, await findApplication(context, applicationId));
  return found.map(({ userName }) => userName);
}

test('a delegation holds between its dates, for its applications, and the log names both people', async () => {
  const ward = await newWard(rig);
  const { company, zoe, jun, inDays } = ward;
  const other = await ward.give('Payroll', rota);
  const made = await ward.delegate(zoe.call, jun, { startDate: inDays(1), reason: 'Leave' });
  expect(made).toMatchObject({ state: 'upcoming', arrangedBy: null, fullName: 'Zoe Okafor' });
  expect(await jun.call(delegations.own)).toEqual({ given: [], received: [made] });
  expect((await zoe.call(selfService.activity)).rows[0].event).toBe('delegationAdded');
  expect((await company.log())[0]).toMatchObject({
    subjectName: 'Zoe Okafor (zoe)',
    detail: { delegate: 'Jun Okafor (jun)' },
    changes: { applications: { after: 'Rota' }, reason: { after: 'Leave' } },
  });

  expect(await actsFor(ward, jun)).toEqual([]);
  rig.clock.now += day;
  expect(await actsFor(ward, jun)).toEqual(['zoe']);
  expect(await actsFor(ward, jun, other)).toEqual([]);
  rig.clock.now += day + 1;
  expect(await actsFor(ward, jun)).toEqual([]);
  const listed = (filter) => company.call(delegations.list, filter).then(({ total }) => total);
  expect(await listed({ state: 'ended', search: 'jun rota' })).toBe(1);
  expect(await listed({ state: 'active' })).toBe(0);
  expect(await listed({ search: 'payroll' })).toBe(0);
});

test('it lapses while the delegator is inactive or unassigned, and goes with offboarding', async () => {
  const ward = await newWard(rig);
  const { company, zoe, jun, applicationId } = ward;
  await ward.delegate(zoe.call, jun);
  await company.call(applications.unassign, { applicationId, ...selected(zoe) });
  expect(await actsFor(ward, jun)).toEqual([]);
  await company.call(applications.assign, { applicationId, ...selected(zoe) });
  expect(await actsFor(ward, jun)).toEqual(['zoe']);
  await company.deactivate(zoe);
  expect(await actsFor(ward, jun)).toEqual([]);
  await ward.owner(users.offboard, selected(zoe));
  expect((await company.call(delegations.list)).rows).toEqual([]);
});

test('a group delegation covers those who were in the group when it was saved, and still are', async () => {
  const ward = await newWard(rig);
  const { company, zoe, jun } = ward;
  const late = await company.addPerson();
  const group = await company.call(groups.add, { groupName: 'Nights', ...selected(zoe, jun) });
  const { delegationId } = await ward.delegate(zoe.call, group);
  await company.call(groups.addMembers, { groupId: group.groupId, ...selected(late) });
  const covered = () => Promise.all([zoe, jun, late].map((person) => actsFor(ward, person)));
  expect(await covered()).toEqual([[], ['zoe'], []]);

  await zoe.call(delegations.edit, { delegationId, ...ward.terms });
  await company.call(groups.removeMembers, { groupId: group.groupId, ...selected(jun) });
  expect(await covered()).toEqual([[], [], ['zoe']]);
});

test('what cannot be delegated is refused beside its field, and a refused change leaves the old one', async () => {
  const ward = await newWard(rig);
  const { company, zoe, jun, inDays } = ward;
  const made = await ward.delegate(zoe.call, jun);
  const refused = async (calling) => {
    const { error, fields } = await failure(calling);
    return `${error} ${Object.keys(fields)}`;
  };
  const change = (fields) =>
    refused(
      zoe.call(delegations.edit, { delegationId: made.delegationId, ...ward.terms, ...fields }),
    );

  for (const kind of ['api', 'epic', 'ldap']) {
    const applicationIds = [await ward.give(kind, { kind })];
    expect(await change({ applicationIds })).toBe('delegationOfKind applicationIds');
  }
  expect((await zoe.call(delegations.applications)).rows).toMatchObject([{ name: 'Rota' }]);
  expect(await change({ startDate: inDays(3) })).toBe('invalidInput endDate');
  expect(await change({ endDate: inDays(400) })).toBe('invalidInput endDate');
  expect(await change({ startDate: inDays(-3), endDate: inDays(-1) })).toBe(
    'delegationOver endDate',
  );
  expect(await refused(ward.delegate(zoe.call, zoe))).toBe('delegationToSelf delegate');
  const third = await company.addPerson();
  expect(await refused(ward.delegate(jun.call, third))).toBe('delegationNotTheirs applicationIds');
  await company.deactivate(third);
  expect(await refused(ward.delegate(zoe.call, third))).toBe('userInactive delegate');
  expect((await zoe.call(delegations.own)).given).toEqual([made]);
});

test('arranging one for another takes the right to reset their password, and a fresh factor', async () => {
  const ward = await newWard(rig);
  const { company, zoe, jun } = ward;
  const forZoe = { uniqueUserId: zoe.uniqueUserId };
  const manager = await ward.join('Max', { roleId: roleIds.applicationManager });
  const administrator = await ward.join('Ada', { roleId: roleIds.administrator });
  await expectRefusal(ward.delegate(jun.call, jun, forZoe), 'forbidden');
  await expectRefusal(jun.call(delegations.applications, forZoe), 'forbidden');
  await expectRefusal(ward.delegate(manager.call, manager, forZoe), 'forbidden');
  await expectRefusal(ward.delegate(company.call, jun, forZoe), 'personNeeded');
  await expectRefusal(
    ward.delegate(administrator.call, jun, { uniqueUserId: company.ownerId }),
    'accountAboveYours',
  );

  const { delegationId, arrangedBy } = await ward.delegate(administrator.call, jun, forZoe);
  expect(arrangedBy).toBe('Ada Okafor (ada)');
  for (const { call } of [jun, manager])
    await expectRefusal(call(delegations.edit, { delegationId, ...ward.terms }), 'forbidden');
  const ending = { uniqueDelegationList: [delegationId] };
  await expectRefusal(jun.call(delegations.delete, ending), 'forbidden');
  for (const { call } of [manager, zoe]) await call(delegations.delete, ending);
  expect(await actsFor(ward, jun)).toEqual([]);
  expect((await zoe.call(delegations.own)).given).toMatchObject([{ state: 'ended' }]);
  expect(await company.log({ event: 'delegationDeleted', outcome: 'success' })).toHaveLength(1);

  const { refreshToken } = await company.signIn('ada');
  rig.clock.now += 6 * minute;
  const { accessToken } = await rig.anyone(sessions.refresh, { refreshToken });
  const later = lightClientFor(rig.url, accessToken);
  await expectRefusal(ward.delegate(later, jun, forZoe), 'freshFactorNeeded');
});

test('an end user finds colleagues by name alone, and never a whole list', async () => {
  const { company, zoe } = await newWard(rig);
  await company.addPerson({ firstName: 'Ines', lastName: 'Vidal', employeeNumber: '77123' });
  await company.call(groups.add, { groupName: 'Video team' });
  const found = async (search) =>
    (await zoe.call(delegations.findDelegates, { search })).rows.map(({ name }) => name);
  expect(await found('vid')).toEqual(['Ines Vidal', 'Video team']);
  for (const search of ['', 'v', '77123']) expect(await found(search)).toEqual([]);
});

test('whoever arranges one cannot be among its delegates, and both sides are told', async () => {
  const ward = await newWard(rig);
  const { company, zoe, jun } = ward;
  const ada = await ward.join('Ada', { roleId: roleIds.administrator });
  const arrange = (to) => ward.delegate(ada.call, to, { uniqueUserId: zoe.uniqueUserId });
  const group = await company.call(groups.add, { groupName: 'Nights', ...selected(ada, jun) });
  for (const to of [ada, group]) await expectRefusal(arrange(to), 'delegationToArranger');

  await company.call(groups.removeMembers, { groupId: group.groupId, ...selected(ada) });
  await arrange(group);
  const news = async ({ call }) =>
    (await call(notifications.list)).rows
      .map(({ kind }) => kind)
      .filter((kind) => /elegated/.test(kind));
  expect(await Promise.all([zoe, jun, await ward.join('Max')].map(news))).toEqual([
    ['yourApplicationsDelegated'],
    ['delegatedToYou'],
    [],
  ]);
});

test('one that was ended, or has run out, cannot be saved back into force', async () => {
  const { zoe, jun, delegate, terms, inDays } = await newWard(rig);
  const ended = await delegate(zoe.call, jun);
  const lapsed = await delegate(zoe.call, jun, { endDate: inDays(0.0001) });
  await zoe.call(delegations.delete, { uniqueDelegationList: [ended.delegationId] });
  rig.clock.now += 10_000;
  for (const { delegationId } of [ended, lapsed])
    await expectRefusal(zoe.call(delegations.edit, { delegationId, ...terms }), 'delegationEnded');
});
