import { describe, expect, test } from 'vitest';
import { notifications } from '#contract/people/notifications';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import { expectRefusal, failure, minute, password, useService } from '#tests/rigs/service.ts';

const rig = useService();

/** A client that renews its tokens as time passes, as the console does. */
async function openSession(company) {
  let tokens = await company.signIn('owner');
  return {
    call: (operation, extra) => clientFor(rig.url, tokens.accessToken, () => extra)(operation),
    async wait(milliseconds) {
      rig.clock.now += milliseconds;
      tokens = await rig.anyone(sessions.refresh, { refreshToken: tokens.refreshToken });
    },
  };
}

test('polling, renewing and background reads are not activity, and the session ends 30 s after the warning', async () => {
  const company = await rig.newCompany();
  const { call, wait } = await openSession(company);
  for (let round = 0; round < 6; round += 1) {
    await wait(5 * minute);
    await call(notifications.list);
    await call(users.list, { [headers.background]: '1' });
  }
  expect(await call(sessions.idleness)).toEqual({ secondsUntilWarning: 0 });
  await wait(29_999);
  rig.clock.now += 1;
  await expectRefusal(call(sessions.keepAlive), 'unauthorized');
  await expectRefusal(wait(0), 'unauthorized');
  expect(await company.log({ event: 'sessionExpired' })).toMatchObject([
    { subjectId: company.ownerId },
  ]);
});

test.for([sessions.keepAlive, users.list])(
  '$name in the countdown starts the time again',
  async (operation) => {
    const { call, wait } = await openSession(await rig.newCompany());
    await wait(30 * minute + 20_000);
    await call(operation);
    expect(await call(sessions.idleness)).toEqual({ secondsUntilWarning: 1800 });
  },
);

test("the company's limits hold: the idle one at once, and the whole length for new sessions", async () => {
  const company = await rig.newCompany();
  const before = await openSession(company);
  await company.call(companies.saveSessionSettings, { idleSeconds: 7200, sessionHours: 1 });
  const after = await openSession(company);
  await expectRefusal(after.wait(60 * minute), 'unauthorized');
  await before.wait(0);
  await company.call(companies.saveSessionSettings, { idleSeconds: 60 });
  await expectRefusal(before.call(users.list), 'unauthorized');
});

describe('changing a password', () => {
  const newPassword = 'Quiet-Ward-77';

  test('keeps this session, and ends the others', async () => {
    const company = await rig.newCompany();
    const [here, elsewhere] = [await company.session(), await company.session()];
    await here(sessions.changePassword, { currentPassword: password, newPassword });
    await here(sessions.operator);
    await expectRefusal(elsewhere(sessions.operator), 'unauthorized');
    await expectRefusal(company.signIn('owner'), 'signInFailed');
    expect((await company.signIn('owner', newPassword)).state).toBe('signedIn');
  });

  test('needs the current one, a different one and the rules, and guesses count towards the lock', async () => {
    const company = await rig.newCompany();
    await company.call(companies.saveSettings, { lockoutFailures: 3 });
    const session = await company.session();
    const change = (input) =>
      failure(
        session(sessions.changePassword, { currentPassword: password, newPassword, ...input }),
      );
    expect((await change({ newPassword: password })).error).toBe('passwordUnchanged');
    expect((await change({ newPassword: 'Owner-12345678' })).fields.newPassword).toMatch(
      /user name/,
    );
    for (let tries = 0; tries < 3; tries += 1)
      expect((await change({ currentPassword: 'Guess' })).fields).toHaveProperty('currentPassword');
    expect((await change()).error).toBe('accountLocked');
  });
});
