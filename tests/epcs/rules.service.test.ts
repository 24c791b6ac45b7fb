import { expect, test } from 'vitest';
import { approvals, epcs } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { importFile } from '#tests/rigs/files.ts';
import { expectRefusal, failure, selected, useService, verification } from '#tests/rigs/service.ts';
import {
  byPassword,
  facility,
  idOf,
  newHospital,
  newPractice,
  newSite,
  rulesOf,
  sharedHospital,
} from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);

const missing = async (call) =>
  (await call(epcs.setUp)).checklist.filter(({ isDone }) => !isDone).map(({ item }) => item);

async function propose({ call }, by, rules) {
  await by.call(epcs.propose, { rules, answers: by.answers() });
  const { proposalId } = (await call(epcs.setUp)).proposal;
  return {
    confirmBy: (other) => () => other.call(epcs.confirm, { proposalId, answers: other.answers() }),
    drop: () => by.call(epcs.dropProposal, { proposalId }),
  };
}

async function asSigner({ company, owner, giveToken }) {
  const token = await giveToken({ uniqueUserId: company.ownerId });
  owner.signInAgain();
  return { call: owner, answers: () => [byPassword, token.press()] };
}

test('an owner makes the first appointments once, and the checklist says what is missing', async () => {
  const { owner, call, addMember, company, log, expectLogged } = await newSite(rig);
  expect(await missing(call)).toEqual(
    'rules proof approve enter execute secondFactors tokenModel facility groups roster'.split(' '),
  );
  const [equipped, bare] = [await addMember(), await company.addPerson({ firstName: 'Bare' })];
  const appointing = (mode, seats) => () => owner(epcs.appoint, rulesOf(mode, seats));
  await expectLogged(appointing('institution', { approve: [bare], execute: [bare] }), 'twoSeats');
  await expectLogged(appointing('practice', { enter: [bare], execute: [bare] }), 'twoSeats');
  await expectRefusal(appointing('practice', { approve: [bare] })(), 'invalidInput');
  await expectLogged(() => call(epcs.appoint, rulesOf('practice', {})), 'personNeeded');

  await appointing('institution', { proof: [equipped], approve: [bare], enter: [equipped] })();
  expect(await log({ event: 'epcsRulesChanged', outcome: 'success' })).toMatchObject([
    { actorId: company.ownerId, changes: { approveSeat: { before: null, after: 'Bare Okafor' } } },
  ]);
  expect(await missing(call)).toEqual(
    'approve execute secondFactors facility groups roster'.split(' '),
  );
  expect((await call(epcs.setUp)).checklist).toContainEqual({
    item: 'secondFactors',
    isDone: false,
    names: ['Bare Okafor'],
  });
  await expectLogged(appointing('practice', {}), 'epcsRulesSet');
});

test('a change of the rules does nothing until a second seat holder confirms it, and voids open lists', async () => {
  const site = await hospital();
  const { signers, rules, expectLogged, call, begin, sign } = site;
  const [first, second, clerk] = signers;
  const newcomer = await site.addMember();
  const listId = await begin([await site.addEnrolled()]);
  const changed = rules({ enter: [clerk, newcomer] });
  const { confirmBy } = await propose(site, first, changed);

  expect(await call(epcs.setUp)).toMatchObject({
    rules: { seats: { enter: [idOf(clerk)] } },
    proposal: { changes: { enterSeat: { after: 'The Clerk, Zoë Okafor' } } },
  });
  await expectLogged(() => propose(site, second, changed), 'proposalOpen');
  await expectLogged(confirmBy(first), 'sameSigner');
  await expectLogged(confirmBy(newcomer), 'forbidden');
  await expectLogged(confirmBy(await asSigner(site)), 'seatNeeded');
  const guessing = {
    ...second,
    answers: () => [byPassword, { factor: 'hardwareToken', answer: '0' }],
  };
  await expectLogged(confirmBy(guessing), 'wrongAnswer');

  await confirmBy(second)();
  await expectRefusal(confirmBy(clerk)(), 'proposalNotFound');
  await expectRefusal(sign(listId, 1), 'listChanged');
  expect((await newcomer.call(approvals.queue)).ownSeats).toEqual(['enter']);
  await site.changeRules(rules());
  await expectRefusal(newcomer.call(approvals.queue), 'forbidden');
});

test('no proposal may seat one person twice or someone inactive, or give more than its maker holds', async () => {
  const site = await hospital();
  const { signers, rules, expectLogged, company } = site;
  const [first, , clerk] = signers;
  const proposing = (seats) => () => propose(site, first, rules(seats));
  await expectLogged(proposing({ execute: [clerk] }), 'twoSeats', { event: 'epcsRulesProposed' });
  const outsider = await company.addPerson();
  await expectLogged(proposing({ proof: [outsider] }), 'permissionsAboveYours');
  await company.deactivate(outsider);
  await expectLogged(proposing({ enter: [outsider] }), 'userInactive');
  const stranger = { uniqueUserId: (await rig.newCompany()).ownerId };
  await expectRefusal(proposing({ enter: [stranger] })(), 'userNotFound');
});

test('nobody confirms a seat for themself, and a dropped proposal cannot be confirmed', async () => {
  const site = await hospital();
  const [first, second, clerk, executor] = site.signers;
  const swapped = site.rules({ enter: [executor], execute: [clerk] });
  const { confirmBy, drop } = await propose(site, first, swapped);
  await site.expectLogged(confirmBy(clerk), 'ownEpcsRecord');
  await drop();
  await expectRefusal(confirmBy(second)(), 'proposalNotFound');
});

test('taking a certificate off the record takes two people, and then stops that model', async () => {
  const site = await hospital();
  const doctor = await site.addActive();
  const rules = site.rules({}, { tokenModels: [] });
  const { confirmBy } = await propose(site, site.signers[0], rules);
  expect((await site.check(doctor)).state).toBe('verified');
  await confirmBy(site.signers[3])();
  await site.expectLogged(() => site.check(doctor), 'noFipsCertificate');
  expect((await site.read(doctor)).blockers).toEqual(['factorsMissing']);
  await site.changeRules(site.rules());
});

test("a change to a seat holder's factors is in the EPCS log, and the help desk cannot make one", async () => {
  const { signers, company, giveToken, log } = await hospital();
  const executor = signers[3];
  const helpDesk = await company.as(roleIds.helpDesk);
  await expectRefusal(
    helpDesk(factors.resetPassword, { ...idOf(executor), verification }),
    'accountAboveYours',
  );
  await giveToken(executor);
  executor.call.signInAgain();
  expect(await log({ pageSize: 1 })).toMatchObject([
    {
      event: 'seatFactorChanged',
      actorKind: 'apiKey',
      subjectId: executor.uniqueUserId,
      detail: { factor: 'hardwareToken', seat: 'execute' },
    },
  ]);
});

test('an owner stands in as the second person only when no seat holder can be', async () => {
  const site = await newPractice(rig);
  const { assistant, doctor, rules, call, expectLogged } = site;
  const owner = await asSigner(site);
  const administrator = await site.addMember({ roleId: roleIds.administrator });
  const takeover = rules({ enter: [doctor], execute: [assistant, administrator] });
  const unseated = await propose(site, administrator, takeover);
  await expectLogged(unseated.confirmBy(owner), 'seatNeeded');
  await unseated.drop();

  await call(users.offboard, selected(doctor));
  expect((await call(epcs.setUp)).rules.seats.execute).toEqual([]);
  const { confirmBy } = await propose(
    site,
    assistant,
    rules({}, { mode: 'institution', seats: rules({ execute: [await site.addMember()] }).seats }),
  );
  await expectLogged(confirmBy(administrator), 'seatNeeded');
  await confirmBy(owner)();
  expect((await call(approvals.queue)).order).toEqual(['approve', 'approve', 'enter', 'execute']);
});

test('the two groups follow the seats and the roster, differ, and share nobody', async () => {
  const { call, enroller, addPrescriber, expectLogged } = await newHospital(rig);
  const doctor = await addPrescriber();
  const [enrollerGroupId, physicianGroupId] = [
    (await call(groups.add, { groupName: 'Enrollers' })).groupId,
    (await call(groups.add, { groupName: 'Physicians' })).groupId,
  ];
  const same = { enrollerGroupId, physicianGroupId: enrollerGroupId };
  expect((await failure(call(epcs.saveSettings, same))).fields).toHaveProperty('enrollerGroupId');
  await expectRefusal(
    call(epcs.saveSettings, { facilities: [facility, facility] }),
    'invalidInput',
  );
  await call(epcs.saveSettings, { enrollerGroupId, physicianGroupId });
  expect(await missing(call)).toEqual([]);

  const members = async (groupId) => (await call(groups.members, { groupId })).rows;
  expect(await members(enrollerGroupId)).toMatchObject([idOf(enroller)]);
  expect(await members(physicianGroupId)).toMatchObject([idOf(doctor)]);
  const joining = call(groups.addMembers, { groupId: enrollerGroupId, ...selected(doctor) });
  await expectRefusal(joining, 'epcsGroupsOverlap');
  await expectLogged(() => addPrescriber({}, enroller), 'epcsGroupsOverlap');
  const imported = await importFile(
    call,
    'username,first name,group1,group2\nboth,Bo,Enrollers,Physicians',
  );
  expect(imported.failure.error).toBe('epcsGroupsOverlap');
  expect((await failure(call(groups.delete, { groupIds: [physicianGroupId] }))).message).toContain(
    'EPCS',
  );

  expect(await enroller.call(sessions.operator)).toMatchObject({
    isEnroller: true,
    isPrescriber: false,
  });
  expect(await doctor.call(sessions.operator)).toMatchObject({
    isEnroller: false,
    isPrescriber: true,
  });
});
