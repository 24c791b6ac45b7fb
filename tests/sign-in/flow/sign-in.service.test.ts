import { describe, expect, test } from 'vitest';
import { badges } from '#contract/methods/badges';
import { users } from '#contract/people/users';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  failure,
  launchSecret,
  minute,
  outcomes,
  password,
  pin,
  useService,
} from '#tests/rigs/service.ts';

const rig = useService();
const times = (count, attempt) => Array.from({ length: count }, attempt);

describe('by password', () => {
  test('works from a form body, whatever the case of the user name', async () => {
    const { companyHostName } = await rig.newCompany();
    const response = await fetch(`${rig.url}/Token`, {
      method: 'POST',
      headers: { [headers.launchSecret]: launchSecret },
      body: new URLSearchParams({ companyHostName, userName: 'OWNER', password }),
    });
    const { accessToken } = JSON.parse((await response.json()).response_data);
    expect((await clientFor(rig.url, accessToken)(sessions.operator)).user.fullName).toBe(
      'Grace Okoro',
    );
  });

  test('gives one message for every failure, while the log has the exact reason and not what was typed', async () => {
    const company = await rig.newCompany();
    await company.addPerson({ userName: 'newcomer' });
    const told = [
      await failure(company.signIn('owner', 'wrong')),
      await failure(company.signIn('typed-a-secret')),
      await failure(company.signIn('newcomer')),
    ];
    expect(new Set(told.map((answer) => JSON.stringify(answer))).size).toBe(1);
    const logged = await company.log({ outcome: 'failure' });
    expect(logged.map(({ reason }) => reason)).toEqual([
      'factorNotEnrolled',
      'unknownUser',
      'wrongAnswer',
    ]);
    expect(JSON.stringify(logged)).not.toContain('typed-a-secret');
  });

  test('ten failures lock the account for fifteen minutes, even against the right password', async () => {
    const company = await rig.newCompany();
    await outcomes(times(10, () => company.signIn('owner', 'wrong')));
    expect((await company.call(users.get, { uniqueUserId: company.ownerId })).lock.until).toBe(
      new Date(rig.clock.now + 15 * minute).toISOString(),
    );
    rig.clock.now += 14 * minute;
    await expectRefusal(company.signIn('owner'), 'signInFailed');
    rig.clock.now += minute;
    expect((await company.signIn('owner')).state).toBe('signedIn');
  });

  test('only ten of many guesses that arrive together are judged', async () => {
    const company = await rig.newCompany();
    await outcomes(times(25, () => company.signIn('owner', 'wrong')));
    const reasons = Object.groupBy(
      await company.log({ outcome: 'failure' }),
      ({ reason }) => reason,
    );
    expect([reasons.wrongAnswer.length, reasons.accountLocked.length]).toEqual([10, 15]);
  });

  test('a success forgets the earlier failures', async () => {
    const company = await rig.newCompany();
    for (const round of [1, 2]) {
      await outcomes(times(9, () => company.signIn('owner', 'wrong')));
      expect([round, (await company.signIn('owner')).state]).toEqual([round, 'signedIn']);
    }
  });

  test('an inactive person is told so only once they have proven their password', async () => {
    const company = await rig.newCompany();
    await company.deactivate(await company.addPerson({ userName: 'left', secrets: { password } }));
    await expectRefusal(company.signIn('left', 'wrong'), 'signInFailed');
    await expectRefusal(company.signIn('left'), 'accountInactive');
  });
});

describe('by badge and PIN', () => {
  const uid = '1EA68671';

  async function atStation() {
    const company = await rig.newCompany();
    const person = await company.addPerson({ uid, secrets: { pin } });
    const station = await company.newStation();
    const givePin = ({ flowId }, answer = pin, call = station.call) =>
      call(sessions.answer, { flowId, factor: 'pin', answer });
    return { company, person, station, givePin };
  }

  test('the badge gives no token, and the PIN finishes the flow once', async () => {
    const { station, givePin } = await atStation();
    const step = await station.tap(uid);
    expect(step).toEqual({
      state: 'factorNeeded',
      flowId: expect.any(String),
      displayName: 'Zoë Okafor',
      challenges: [{ factor: 'pin', input: 'digits' }],
    });
    await expectRefusal(givePin(step, '000001'), 'wrongAnswer');
    expect(await outcomes(times(3, () => givePin(step)))).toEqual([
      'flowExpired',
      'flowExpired',
      'ok',
    ]);
  });

  test('a PIN cannot come first, and a badge cannot stand in for it', async () => {
    const { company, person, station } = await atStation();
    const { companyHostName } = company;
    await expectRefusal(
      station.call(sessions.answer, {
        companyHostName,
        userName: person.userName,
        factor: 'pin',
        answer: pin,
      }),
      'factorNotExpected',
    );
    const { flowId } = await station.tap(uid);
    await expectRefusal(
      station.call(sessions.answer, { flowId, factor: 'badge', answer: person.badge.identifier }),
      'factorNotExpected',
    );
  });

  test('the flow lasts two minutes, and stays at its station', async () => {
    const { company, station, givePin } = await atStation();
    const step = await station.tap(uid);
    await expectRefusal(givePin(step, pin, rig.anyone), 'flowExpired');
    await expectRefusal(givePin(step, pin, (await company.newStation()).call), 'flowExpired');
    rig.clock.now += 2 * minute;
    await expectRefusal(givePin(step), 'flowExpired');
  });

  test('tapping again does not forget wrong PINs', async () => {
    const { station, givePin } = await atStation();
    for (let guess = 0; guess < 10; guess += 1)
      await expectRefusal(givePin(await station.tap(uid), `00000${guess}`), 'wrongAnswer');
    await expectRefusal(givePin(await station.tap(uid)), 'accountLocked');
  });

  test('an unknown, look-alike, typed, lost or foreign badge does not sign in', async () => {
    const { company, person, station } = await atStation();
    await company.enrol(await company.addPerson({ secrets: { pin } }), '0A0B0C0D', {
      sourceType: 'Manual',
    });
    await (await rig.newCompany()).addPerson({ uid: '5C3E91D7', secrets: { pin } });
    for (const other of ['11223344', '7186A61E', '0A0B0C0D', '5C3E91D7'])
      await expectRefusal(station.tap(other), 'badgeSignInFailed');
    await company.call(badges.reportLost, { badgeId: person.badge.badgeId });
    await expectRefusal(station.tap(uid), 'badgeSignInFailed');
  });

  test('someone with no PIN is told so', async () => {
    const { company, station } = await atStation();
    await company.addPerson({ uid: '11223344' });
    await expectRefusal(station.tap('11223344'), 'factorNotEnrolled');
  });
});

describe('confirming who is at the keyboard', () => {
  test('takes a password, counts a wrong one, and never takes a badge', async () => {
    const company = await rig.newCompany();
    const session = await company.session();
    const confirm = (factor, answer) => session(sessions.confirmIdentity, { factor, answer });
    expect(await confirm('password', password)).toEqual({});
    await expectRefusal(confirm('badge', 'HqaGcQ=='), 'factorNotExpected');
    expect(new Set(await outcomes(times(10, () => confirm('password', 'wrong'))))).toEqual(
      new Set(['wrongAnswer']),
    );
    await expectRefusal(confirm('password', password), 'accountLocked');
  });
});
