import { expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { badgeFromHex } from '#contract/methods/badges';
import { phones } from '#contract/methods/phones';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { exportFile } from '#tests/rigs/files.ts';
import { enrolApp, enrolPage } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  outcomes,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { addApplication, firefox, withPassword } from './rig.ts';

const rig = useService();

async function setUp(fields, personFields) {
  const company = await rig.newCompany();
  const application = await addApplication(rig, company, fields);
  const person = await company.addPerson({ secrets: { password }, ...personFields });
  const { applicationId, verify } = application;
  return {
    ...company,
    company,
    application,
    applicationId,
    verify,
    person,
    enter: (changes) => verify({ ...withPassword(person, password), ...changes }),
    lastSignIn: async () => (await company.log({ event: 'signIn' }))[0],
    startPhone: () =>
      company.call(phones.startEnrolment, { uniqueUserId: person.uniqueUserId, verification }),
  };
}

test('a secret is shown once, stored hashed, and replaced only by a person who is freshly proven', async () => {
  const { call, session, log, application, applicationId, enter } = await setUp();
  const { applicationKey, applicationSecret } = application;
  expect(await call(applications.credential, { applicationId })).toMatchObject({
    applicationKey,
    secretEnding: applicationSecret.slice(-4),
    url: expect.stringMatching(/\/Auth\/VerifyAuth$/),
  });
  const stored = await rig.runtime.installation.selectFrom('applications').selectAll().execute();
  expect(JSON.stringify([stored, await log(), await call(applications.list)])).not.toContain(
    applicationSecret,
  );

  await expectRefusal(call(applications.add, { name: 'By key' }), 'personNeeded');
  await expectRefusal(call(applications.resetSecret, { applicationId }), 'personNeeded');
  const owner = await session();
  const reset = await owner(applications.resetSecret, { applicationId });
  await expectRefusal(enter(), 'applicationCredentialInvalid');
  expect(await enter(reset)).toMatchObject({ state: 'verified' });

  await rig.runtime.installation
    .updateTable('sessions')
    .set({ provenAt: rig.clock.now - 6 * minute })
    .execute();
  await expectRefusal(owner(applications.resetSecret, { applicationId }), 'freshFactorNeeded');
  await expectRefusal(owner(applications.add, { name: 'Late' }), 'freshFactorNeeded');
});

test('applications are edited, searched, exported and deleted, and a name is used once', async () => {
  const { company, call, log, applicationId, enter } = await setUp({ description: 'The EMR' });
  const other = await addApplication(rig, company, { name: 'Pharmacy' });
  const clash = await failure(
    call(applications.edit, { applicationId: other.applicationId, name: 'CHARTS' }),
  );
  expect(clash.fields).toEqual({ name: 'The name Charts is taken. Choose another.' });

  await call(applications.edit, { applicationId, name: 'Patient charts' });
  expect((await log())[0].changes).toEqual({ name: { before: 'Charts', after: 'Patient charts' } });
  expect((await call(applications.list, { search: 'emr' })).rows).toMatchObject([
    { name: 'Patient charts' },
  ]);
  expect(String(await exportFile(call, applications.list, 'csv'))).toContain(
    'Patient charts,The EMR,api,,active,yes',
  );

  await call(applications.delete, { applicationId });
  await expectRefusal(enter(), 'applicationCredentialInvalid');
});

test('a password verifies the person, starts no session, and is logged with their own place', async () => {
  const { person, enter, lastSignIn, applicationId } = await setUp({}, { employeeNumber: '4471' });
  const { uniqueUserId, userName } = person;
  expect(await enter()).toEqual({
    state: 'verified',
    user: { uniqueUserId, userName, fullName: 'Zoë Okafor', email: null, employeeNumber: '4471' },
    factors: ['password'],
  });
  expect(await lastSignIn()).toMatchObject({
    outcome: 'success',
    subjectId: uniqueUserId,
    sourceIp: '127.0.0.1',
    detail: { application: 'Charts', applicationId, address: '10.20.4.17', userAgent: firefox },
  });
  const started = rig.runtime.installation
    .selectFrom('sessions')
    .where('userId', '=', uniqueUserId);
  expect(await started.selectAll().execute()).toEqual([]);
});

test('only assigned people come in, by name or by group, and one bad id assigns nobody', async () => {
  const { call, person, applicationId, enter, verify, lastSignIn } = await setUp({
    isForEveryone: false,
  });
  await expectRefusal(enter({ answer: 'wrong' }), 'signInFailed');
  await expectRefusal(enter(), 'notAssigned');
  await expectRefusal(verify({ userName: person.userName }), 'notAssigned');
  expect(await lastSignIn()).toMatchObject({
    reason: 'notAssigned',
    subjectId: person.uniqueUserId,
    detail: { applicationId, address: '10.20.4.17' },
  });

  const { groupId } = await call(groups.add, { groupName: 'Ward 4', ...selected(person) });
  const { ownerId: stranger } = await rig.newCompany();
  await expectRefusal(
    call(applications.assign, { applicationId, groupIds: [groupId], uniqueUserIdList: [stranger] }),
    'userNotFound',
  );
  await expectRefusal(enter(), 'notAssigned');

  const both = { applicationId, groupIds: [groupId], ...selected(person) };
  expect([await call(applications.assign, both), await call(applications.assign, both)]).toEqual([
    { changed: 2 },
    { changed: 0 },
  ]);
  const page = (number) =>
    call(applications.assignments, { applicationId, page: number, pageSize: 1 });
  expect([await page(1), await page(2)]).toMatchObject([
    { total: 2, rows: [{ kind: 'group', name: 'Ward 4' }] },
    { total: 2, rows: [{ kind: 'person', id: person.uniqueUserId }] },
  ]);

  await call(applications.unassign, { applicationId, ...selected(person) });
  expect((await enter()).state).toBe('verified');
  await call(groups.delete, { groupIds: [groupId] });
  await expectRefusal(enter(), 'notAssigned');
  await call(applications.assign, { applicationId, ...selected(person) });
  expect((await enter()).state).toBe('verified');
  await call(users.delete, selected(person));
  expect(await call(applications.get, { applicationId })).toMatchObject({
    assignedPeople: 0,
    assignedGroups: 0,
  });
});

test('a wrong secret, an inactive application and a stale password are refused and logged', async () => {
  const { call, person, applicationId, enter, lastSignIn } = await setUp();
  const expectLogged = async (calling, reason) => {
    await expectRefusal(calling, reason);
    expect(await lastSignIn()).toMatchObject({ reason, detail: { applicationId } });
  };
  await expectLogged(enter({ applicationSecret: 'lyd_as_wrong' }), 'applicationCredentialInvalid');
  await call(applications.setStatus, { applicationId, status: 'inactive' });
  await expectLogged(enter(), 'applicationInactive');
  await call(applications.setStatus, { applicationId, status: 'active' });

  await call(companies.saveSettings, { passwordExpiryDays: 90 });
  rig.clock.now += 91 * day;
  await expectLogged(enter(), 'secretExpired');
  const { temporaryPassword } = await call(factors.resetPassword, {
    uniqueUserId: person.uniqueUserId,
    verification,
  });
  await expectLogged(enter({ answer: temporaryPassword }), 'secretExpired');
});

test("another company's application knows nothing of these people, and no other may finish a sign-in", async () => {
  const { company, call, person, enter, verify } = await setUp({}, { secrets: { password, pin } });
  const foreign = await addApplication(rig, await rig.newCompany());
  const sibling = await addApplication(rig, company, { name: 'Pharmacy' });
  await expectRefusal(foreign.verify(withPassword(person, password)), 'signInFailed');
  await expectRefusal(
    enter({ applicationSecret: sibling.applicationSecret }),
    'applicationCredentialInvalid',
  );

  await demand(call, { second: ['pin'] });
  const { flowId } = await enter();
  const last = { flowId, factor: 'pin', answer: pin };
  for (const attempt of [
    foreign.verify,
    sibling.verify,
    (input) => rig.anyone(sessions.answer, input),
  ])
    await expectRefusal(attempt(last), 'flowExpired');
  expect(await verify({ flowId })).toMatchObject({ challenges: [{ factor: 'pin' }] });
  const raced = await outcomes(Array.from({ length: 5 }, () => verify(last)));
  expect(raced).toEqual([...Array(4).fill('flowExpired'), 'ok']);
});

test('a badge needs an approved station and then a PIN, which is never first and can expire', async () => {
  const uid = '1EA68671';
  const { call, person, verify, newStation, lastSignIn, applicationId } = await setUp(
    {},
    { uid, secrets: { pin } },
  );
  await expectRefusal(
    verify({ userName: person.userName, factor: 'pin', answer: pin }),
    'factorNotExpected',
  );
  const tap = { factor: 'badge', answer: badgeFromHex(uid).identifier };
  await expectRefusal(verify(tap), 'stationNotApproved');
  expect(await lastSignIn()).toMatchObject({
    reason: 'stationNotApproved',
    detail: { applicationId, factor: 'badge' },
  });

  const station = await newStation();
  const tapAndPin = async () =>
    verify({ flowId: (await verify(tap, station.call)).flowId, factor: 'pin', answer: pin });
  expect(await tapAndPin()).toMatchObject({ state: 'verified', factors: ['badge', 'pin'] });
  await call(companies.saveSettings, { pinExpiryDays: 30 });
  rig.clock.now += 31 * day;
  await expectRefusal(tapAndPin(), 'secretExpired');
});

test("an authenticator app's code comes first only where a policy allows it", async () => {
  const { call, person, verify, startPhone } = await setUp();
  const code = await enrolApp(rig, await startPhone());
  const withCode = (steps) =>
    verify({ userName: person.userName, factor: 'totp', answer: code(steps) });
  await expectRefusal(withCode(0), 'firstFactorNotAllowed');
  await demand(call, { first: ['totp', 'password'] });
  expect((await verify({ userName: person.userName })).challenges).toMatchObject([
    { factor: 'totp' },
    { factor: 'password' },
  ]);
  expect(await withCode(1)).toMatchObject({ state: 'verified', factors: ['totp'] });
});

test('a push is sent, waited for and approved, unless the application is taken away meanwhile', async () => {
  const { call, applicationId, enter, verify, startPhone } = await setUp();
  const phone = await enrolPage(rig, await startPhone());
  await demand(call, { second: ['push'] });
  const push = async () => {
    const { flowId } = await enter();
    const { promptId, state } = await verify({ flowId, factor: 'push' });
    expect(state).toBe('promptSent');
    return () => verify({ flowId, factor: 'push', answer: promptId });
  };

  const first = await push();
  await expectRefusal(first(), 'stillWaiting');
  await phone.answer('approve');
  expect(await first()).toMatchObject({ state: 'verified', factors: ['password', 'push'] });

  const second = await push();
  await phone.answer('approve');
  await call(applications.edit, { applicationId, isForEveryone: false });
  await expectRefusal(second(), 'notAssigned');
});

test('a call that is no step names the field that it lacks', async () => {
  const { verify } = await setUp();
  const lacking = async (input) => Object.keys((await failure(verify(input))).fields);
  expect(await lacking({})).toEqual(['userName']);
  expect(await lacking({ userName: 'owner', answer: password })).toEqual(['factor']);
  expect(await lacking({ userName: 'owner', factor: 'push' })).toEqual(['answer']);
  expect(await lacking({ userName: 'owner', address: 'ward-4' })).toEqual(['address']);
});
