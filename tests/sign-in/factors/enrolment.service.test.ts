import { expect, test } from 'vitest';
import { roleIds } from '#contract/people/roles';
import { companies, defaultSettings } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import {
  expectRefusal,
  failure,
  minute,
  password,
  pin,
  useService,
  verification,
} from '#tests/rigs/service.ts';

const rig = useService();

async function started(wanted = ['password', 'pin']) {
  const company = await rig.newCompany();
  const person = await company.addPerson({ userName: 'zokafor' });
  const { uniqueUserId } = person;
  const { flowId } = await company.call(factors.startEnrolment, { uniqueUserId, factors: wanted });
  return {
    company,
    person,
    flowId,
    finish: (answers) => company.call(factors.finishEnrolment, { flowId, answers }),
    enrolled: async () =>
      (await company.call(factors.list, { uniqueUserId })).rows
        .filter((row) => row.enrolled)
        .map((row) => row.factor),
  };
}

test('a password is never altered, and may hold any character', async () => {
  const { company, finish } = await started(['password']);
  const odd = ' <Ünï>"çode\' 7 密码 ';
  await finish({ password: odd });
  await expectRefusal(company.signIn('zokafor', odd.trim()), 'signInFailed');
  expect((await company.signIn('zokafor', odd)).state).toBe('signedIn');
});

test.for([
  [{ password: 'Short-1', pin }, 'answers.password', /10 to 50 characters/],
  [{ password: 'My-ZOKAFOR-123', pin }, 'answers.password', /no user name/],
  [{ password, pin: '4829' }, 'answers.pin', /6 to 16 digits/],
  [{ password, pin: '48291a' }, 'answers.pin', /digits, and nothing else/],
  [{ password, pin: '111111' }, 'answers.pin', /one digit repeated/],
  [{ password }, 'answers.pin', /required/],
  [{ password, pin, badge: 'HqaGcQ==' }, 'answers.badge', /no such field/],
])('%j sets nothing, and the person can try again', async ([answers, field, problem]) => {
  const { finish, enrolled } = await started();
  expect((await failure(finish(answers))).fields[field]).toMatch(problem);
  expect(await enrolled()).toEqual([]);
  await finish({ password, pin });
  expect(await enrolled()).toEqual(['password', 'pin']);
});

test("the company's own rules apply", async () => {
  const { company, finish, enrolled } = await started();
  await company.call(companies.saveSettings, {
    pinLength: 4,
    password: { ...defaultSettings.password, special: false, digit: false },
  });
  await finish({ password: 'Only letters here', pin: '4829' });
  expect(await enrolled()).toEqual(['password', 'pin']);
});

test('a flow works with any factor, and a late refusal undoes the earlier ones', async () => {
  const { finish, enrolled } = await started(['pin', 'badge']);
  await expectRefusal(finish({ pin, badge: 'CAECAw==' }), 'badgeRandom');
  expect(await enrolled()).toEqual([]);
  await finish({ pin, badge: 'HqaGcQ==' });
  expect(await enrolled()).toEqual(['pin', 'badge']);
});

test('a flow works once, for ten minutes, and only for whoever began it', async () => {
  const used = await started(['pin']);
  for (const stranger of [await used.company.as(roleIds.owner), (await rig.newCompany()).call]) {
    await expectRefusal(
      stranger(factors.finishEnrolment, { flowId: used.flowId, answers: { pin } }),
      'flowExpired',
    );
  }
  await used.finish({ pin });
  await expectRefusal(used.finish({ pin }), 'flowExpired');

  const stale = await started(['pin']);
  rig.clock.now += 10 * minute;
  await expectRefusal(stale.finish({ pin }), 'flowExpired');
});

test("nobody sets or removes the factors of an account above theirs, or of another company's", async () => {
  const company = await rig.newCompany();
  const uniqueUserId = company.ownerId;
  for (const [caller, error] of [
    [await company.as(roleIds.helpDesk), 'accountAboveYours'],
    [(await rig.newCompany()).call, 'userNotFound'],
  ]) {
    await expectRefusal(
      caller(factors.startEnrolment, { uniqueUserId, factors: ['password'] }),
      error,
    );
    await expectRefusal(caller(factors.remove, { uniqueUserId, factor: 'password' }), error);
  }
  await expectRefusal(
    (await rig.newCompany()).call(factors.list, { uniqueUserId }),
    'userNotFound',
  );
});

test('a new password ends the old sessions, and lifts a lock', async () => {
  const company = await rig.newCompany();
  await company.call(companies.saveSettings, { lockoutFailures: 3 });
  const person = await company.addPerson({ userName: 'zokafor', secrets: { password } });
  const session = await company.session('zokafor');
  for (const guess of ['a', 'b', 'c']) await failure(company.signIn('zokafor', guess));

  await company.setSecrets(person, { password: 'Another-Secret-7' });
  await expectRefusal(session(sessions.operator), 'unauthorized');
  expect((await company.signIn('zokafor', 'Another-Secret-7')).state).toBe('signedIn');
});

test('a removed factor stops working, and nobody removes their own password', async () => {
  const { company, person, finish, enrolled } = await started();
  await finish({ password, pin });
  await company.enrol(person, '1EA68671');
  for (const factor of ['password', 'badge'])
    await company.call(factors.remove, { uniqueUserId: person.uniqueUserId, factor, verification });
  expect(await enrolled()).toEqual(['pin']);
  await expectRefusal(company.signIn('zokafor'), 'signInFailed');
  await expectRefusal(
    (await company.session())(factors.remove, {
      uniqueUserId: company.ownerId,
      factor: 'password',
    }),
    'ownPassword',
  );
});

test("changing one's own secrets needs the current password, within the last minute", async () => {
  const company = await rig.newCompany();
  const session = await company.session();
  const start = () =>
    session(factors.startEnrolment, { uniqueUserId: company.ownerId, factors: ['password'] });
  await expectRefusal(start(), 'confirmationNeeded');
  await session(sessions.confirmIdentity, { factor: 'password', answer: password });
  expect((await start()).userName).toBe('owner');
  rig.clock.now += 2 * minute;
  await expectRefusal(start(), 'confirmationNeeded');
});
