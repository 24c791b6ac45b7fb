import { describe, expect, test } from 'vitest';
import { lockStatus, users } from '#contract/people/users';
import { alerts } from '#contract/sign-in/alerts';
import { sessions } from '#contract/sign-in/sessions';
import { helpDesk } from '#contract/support/help-desk';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { importFile, manyPeople } from '#tests/rigs/files.ts';
import {
  expectRefusal,
  minute,
  outcomes,
  password,
  pin,
  selected,
  useService,
} from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';
import { times, wardIn } from './rig.ts';

const rig = useWards({ trustedProxies: ['127.0.0.1'] });
const [site, home, stranger] = ['10.20.4.17', '192.0.2.40', '198.51.100.7'];
const uid = '1EA68671';

const alertsOf = async ({ call }) => (await call(alerts.list)).rows;
const obstaclesOf = async ({ call, uniqueUserId }) =>
  (await call(helpDesk.diagnose, { uniqueUserId })).obstacles;

async function inTurn(count, attempt) {
  const results = new Set();
  for (let at = 0; at < count; at += 1) results.add(...(await outcomes([attempt(at)])));
  return [...results];
}

describe('wrong answers for one person', () => {
  test("a stranger's stop that password from strange places, and nothing else", async () => {
    const ward = await wardIn(rig, { uid, secrets: { password, pin } });
    const { verify } = await addApplication(rig, ward);
    const station = await ward.newStation();
    const session = ward.sessionAfter(await ward.beginFrom(home));
    await inTurn(10, (at) => ward.beginFrom(`198.51.100.${at}`, 'wrong'));

    await expectRefusal(ward.beginFrom('203.0.113.9'), 'signInFailed');
    const { flowId } = await station.tap(uid);
    expect(
      await outcomes([
        station.call(sessions.answer, { flowId, factor: 'pin', answer: pin }),
        station.call(sessions.signIn, { ...ward.who, password }),
        ward.beginFrom(home),
        verify(withPassword(ward.nurse, password)),
        session(sessions.confirmIdentity, { factor: 'password', answer: password }),
      ]),
    ).toEqual(times(5, () => 'ok'));
    // Their own sign-ins give the stranger no more tries.
    await expectRefusal(ward.beginFrom(stranger), 'signInFailed');

    expect(await alertsOf(ward)).toMatchObject([
      { kind: 'guessing', user: { uniqueUserId: ward.uniqueUserId } },
    ]);
    expect(await obstaclesOf(ward)).toMatchObject([
      { obstacle: 'locked', remedy: 'unlock', about: expect.stringMatching(/password/i) },
    ]);

    await ward.call(users.setLock, { ...selected(ward.nurse), status: lockStatus.unlock });
    expect([await alertsOf(ward), await obstaclesOf(ward)]).toEqual([[], []]);
    expect((await ward.beginFrom(stranger)).state).toBe('signedIn');
  });

  test('each application has its own count, whatever address it names', async () => {
    const ward = await wardIn(rig);
    const [charts, vpn] = [
      await addApplication(rig, ward),
      await addApplication(rig, ward, { name: 'VPN' }),
    ];
    await inTurn(10, (at) =>
      vpn.verify({ ...withPassword(ward.nurse, 'wrong'), address: `198.51.100.${at}` }),
    );
    await expectRefusal(vpn.verify(withPassword(ward.nurse, password)), 'signInFailed');
    expect((await charts.verify(withPassword(ward.nurse, password))).state).toBe('verified');
  });

  test("a stranger's at an application leave it working at their own desk", async () => {
    const ward = await wardIn(rig);
    const { verify } = await addApplication(rig, ward);
    await verify(withPassword(ward.nurse, password));
    await inTurn(10, () => verify({ ...withPassword(ward.nurse, 'wrong'), address: stranger }));
    expect((await verify(withPassword(ward.nurse, password))).state).toBe('verified');
  });

  test('all kinds of code share ten tries, which a right password does not renew', async () => {
    const ward = await wardIn(rig);
    const code = await ward.giveApp();
    await ward.temporaryCode();
    await inTurn(10, async (at) =>
      ward.answer(await ward.begin(), at % 2 ? 'totp' : 'temporaryCode', '000000'),
    );
    await expectRefusal(ward.answer(await ward.begin(), 'totp', code()), 'accountLocked');

    const fromDesk = await ward.temporaryCode();
    expect((await ward.answer(await ward.begin(), 'temporaryCode', fromDesk)).state).toBe(
      'signedIn',
    );
  });

  test('a pause that began while the clock was ahead ends when it is put right', async () => {
    const ward = await wardIn(rig);
    rig.clock.now += 60 * minute;
    await inTurn(10, () => ward.begin('wrong'));
    rig.clock.now -= 60 * minute;
    expect((await ward.begin()).state).toBe('signedIn');
  });
});

describe('many failures from one address', () => {
  const spray = (ward, address, count) =>
    outcomes(times(count, (at) => ward.beginFrom(address, 'Winter', `name${at}`)));

  test('are stopped at a hundred where nobody has ever signed in', async () => {
    const ward = await wardIn(rig);
    const counts = Object.groupBy(await spray(ward, stranger, 110), (outcome) => outcome);
    expect([counts.signInFailed.length, counts.tooManyGuesses.length]).toEqual([100, 10]);
    await expectRefusal(ward.beginFrom(stranger), 'tooManyGuesses');
    expect((await ward.beginFrom(home)).state).toBe('signedIn');

    // From then on, one try in nine seconds.
    rig.clock.now += 9000;
    expect(await inTurn(2, (at) => ward.beginFrom(stranger, 'Winter', `more${at}`))).toEqual([
      'signInFailed',
      'tooManyGuesses',
    ]);
  });

  test('refuse nobody when they are a ward that mistypes on its first day, and stop at 300', async () => {
    const ward = await wardIn(rig);
    await importFile(ward.call, manyPeople(300));
    const mistype = (from, count) =>
      outcomes(times(count, (at) => ward.beginFrom(site, 'slip', `person${from + at}`)));
    expect(new Set(await mistype(0, 299))).toEqual(new Set(['signInFailed']));
    expect(await alertsOf(ward)).toMatchObject([{ kind: 'spraying' }]);
    expect((await ward.beginFrom(site, password, 'owner')).state).toBe('enrolmentNeeded');
    await mistype(299, 1);
    await expectRefusal(ward.beginFrom(site), 'tooManyGuesses');
  });

  test('never refuse those who belong there, and show with their remedy', async () => {
    const ward = await wardIn(rig, { uid, secrets: { password, pin } });
    const [early, late] = [
      await ward.addPerson({ secrets: { password } }),
      await ward.addPerson({ secrets: { password } }),
    ];
    await ward.beginFrom(site);
    await spray(ward, site, 120);
    expect((await ward.beginFrom(site, password, early.userName)).state).toBe('signedIn');

    await spray(ward, site, 200);
    await expectRefusal(ward.beginFrom(site, password, late.userName), 'tooManyGuesses');
    expect((await ward.beginFrom(site)).state).toBe('signedIn');
    // A wrong password must not tell who belongs there.
    await expectRefusal(ward.beginFrom(site, 'wrong'), 'tooManyGuesses');

    const [{ alertId, ...alert }] = await alertsOf(ward);
    expect(alert).toMatchObject({ kind: 'spraying', about: site, user: null });
    expect(await obstaclesOf({ ...ward, ...late })).toEqual([
      { obstacle: 'addressSlowed', remedy: 'reviewAlerts', about: site },
    ]);
    await ward.call(alerts.resolve, { alertId, note: 'A script with an old password' });
    expect(await obstaclesOf({ ...ward, ...late })).toEqual([]);
    expect((await ward.beginFrom(site, password, late.userName)).state).toBe('signedIn');
  });

  test('do not count once their owners have put them right', async () => {
    const ward = await wardIn(rig);
    await spray(ward, stranger, 99);
    for (let round = 0; round < 3; round += 1) {
      const { userName } = await ward.addPerson({ secrets: { password } });
      await expectRefusal(ward.beginFrom(stranger, 'slip', userName), 'signInFailed');
      expect((await ward.beginFrom(stranger, password, userName)).state).toBe('signedIn');
    }
  });

  test('a hundred taps of an unknown card stop nobody, and raise an alert', async () => {
    const ward = await wardIn(rig, { uid, secrets: { password, pin } });
    const station = await ward.newStation();
    expect(await inTurn(101, () => station.tap('11223344'))).toEqual(['badgeSignInFailed']);
    expect((await station.tap(uid)).state).toBe('factorNeeded');
    expect((await ward.begin()).state).toBe('signedIn');
    expect(await alertsOf(ward)).toMatchObject([
      { kind: 'unknownBadges', about: expect.stringContaining('Ward 4') },
    ]);
  });
});

describe('the limit on calls', () => {
  const limited = useService({ openCallsPerMinute: 3, trustedProxies: ['127.0.0.1'] });

  test('is a hundred times higher for an application, a station and a site', async () => {
    const company = await limited.newCompany();
    const { companyHostName } = company;
    const nurse = await company.addPerson({ secrets: { password } });
    const { verify } = await addApplication(limited, company);
    const { userName } = nurse;

    const fromEmr = (input) => verify({ userName, ...input }, limited.from('10.9.0.1'));
    expect(await inTurn(10, () => fromEmr())).toEqual(['ok']);
    await expectRefusal(fromEmr({ applicationSecret: 'a guess' }), 'tooManyRequests');

    const signIn = (address, secret) =>
      limited.from(address)(sessions.signIn, { companyHostName, userName, password: secret });
    expect(await inTurn(10, () => signIn(site, password))).toEqual(['ok']);
    expect(await inTurn(4, () => signIn(stranger, 'wrong'))).toEqual([
      'signInFailed',
      'tooManyRequests',
    ]);
    expect(await alertsOf(company)).toEqual([]);

    expect(await inTurn(300, () => fromEmr())).toEqual(['ok', 'tooManyRequests']);
    expect(await alertsOf(company)).toMatchObject([{ kind: 'callsLimited', about: 'Charts' }]);
    expect(await obstaclesOf({ ...company, ...nurse })).toEqual([
      { obstacle: 'callsLimited', remedy: 'reviewAlerts', about: 'Charts' },
    ]);
  });
});
