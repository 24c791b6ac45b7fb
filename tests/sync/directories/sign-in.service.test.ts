import { once } from 'node:events';
import { connect as connectTo, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { lockStatus, users } from '#contract/people/users';
import { alerts } from '#contract/sign-in/alerts';
import { sessions } from '#contract/sign-in/sessions';
import { helpDesk } from '#contract/support/help-desk';
import { directories } from '#contract/sync/directories';
import { addApplication } from '#tests/access/applications/rig.ts';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { fob } from '#tests/methods/hardware-tokens/rig.ts';
import {
  expectRefusal,
  failure,
  minute,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { person, reader, slapdSkipReason, staffOf, wardPassword } from '#tests/rigs/slapd.ts';
import { connect, useSlapd } from './rig.ts';

const rig = useService({ trustedProxies: ['127.0.0.1'] });
const slapd = useSlapd(rig);
const card = '1EA68671';
const disabled = { pwdAccountLockedTime: '000001010000Z' };

async function newWard(more, size = 3) {
  const site = await slapd.newSite((base) => staffOf(base, size), {
    choices: { everyMinutes: 0 },
    ...more,
  });
  await site.sync();
  const nurse = await site.named('nurse0');
  await site.setSecrets(nurse, { pin });
  await site.enrol(nurse, card);
  return {
    ...{ ...site, nurse, entry: person('nurse0', site.base), station: await site.newStation() },
    openAlerts: async () => (await site.call(alerts.list)).rows,
  };
}

/** Passes everything on to slapd, or while `hangs` is set, accepts and says nothing. */
async function startRelay() {
  const relay = { hangs: false };
  const server = createServer((near) => {
    near.on('error', () => undefined);
    if (relay.hangs) return void near.resume();
    const far = connectTo(slapd.port, '127.0.0.1').on('error', () => near.destroy());
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(relay, { port: server.address().port });
}

describe.skipIf(slapdSkipReason())('with OpenLDAP', () => {
  test.for(['one by one', 'all at once'])(
    "a stranger's guesses, %s, stop short of the directory's own lock",
    async (pace) => {
      const { companyHostName, nurse, call, openAlerts } = await newWard();
      const { uniqueUserId, userName } = nurse;
      const signIn = (address, password) =>
        rig.from(address)(sessions.signIn, { companyHostName, userName, password });
      const guess = () => expectRefusal(signIn('198.51.100.7', 'Winter'), 'signInFailed');
      await signIn('10.20.4.17', wardPassword);

      // This directory locks at the third, and never forgets one by itself.
      for (let round = 0; round < 3; round += 1) {
        rig.clock.now += 16 * minute;
        if (pace === 'all at once') await Promise.all(Array.from({ length: 10 }, guess));
        else for (let tries = 0; tries < 4; tries += 1) await guess();
      }
      expect((await call(directories.account, { uniqueUserId })).account.state).toBe('usable');
      expect(await openAlerts()).toMatchObject([{ kind: 'guessing', user: { uniqueUserId } }]);
      expect((await signIn('10.20.4.17', wardPassword)).state).toBe('signedIn');
    },
  );

  test('a sign-in that begins with a token asks the directory too', async () => {
    const site = await newWard();
    const { call, nurse, entry } = site;
    const { applicationId, verify } = await addApplication(rig, site);
    await call(hardwareTokens.add, { ...fob, type: 'hotp' });
    await call(hardwareTokens.activate, {
      uniqueUserId: nurse.uniqueUserId,
      serial: fob.serial,
      code: hotp(0),
      verification,
    });
    const { workflowId } = await call(policies.saveWorkflow, {
      name: 'Token',
      first: ['hardwareToken'],
      second: [],
    });
    await call(policies.saveRule, {
      name: 'Token',
      applicationIds: [applicationId],
      action: 'demand',
      workflowId,
    });
    const press = (count) =>
      verify({ userName: nurse.userName, factor: 'hardwareToken', answer: hotp(count) });
    expect((await press(1)).state).toBe('verified');
    await slapd.set(entry, disabled);
    await expectRefusal(press(2), 'accountInactive');
  });

  test('someone who is deleted here is not brought back by a restore after they leave, or by connecting anew', async () => {
    const site = await newWard();
    const { call, nurse, entry, directoryId } = site;
    await call(users.delete, selected(nurse, await site.named('nurse1')));
    await slapd.set(entry, disabled);
    await site.sync();
    await call(users.restore, selected(nurse));
    expect((await site.reread(nurse)).status).toBe(0);

    await call(directories.remove, { directoryId });
    const anew = await connect(site, site.connection, reader.password, { everyMinutes: 0 });
    expect((await anew.sync()).counts).toMatchObject({ added: 0 });
    expect(await site.named('nurse1')).toBeUndefined();
  });

  test('after Unlock, a right password from a new place reaches a directory that is near its lock', async () => {
    const { companyHostName, nurse, call } = await newWard();
    const signIn = (password) =>
      rig.anyone(sessions.signIn, { companyHostName, userName: nurse.userName, password });
    for (const password of ['Winter', 'Spring', wardPassword]) await failure(signIn(password));
    const [latest] = (await call(helpDesk.diagnose, { uniqueUserId: nurse.uniqueUserId })).attempts;
    expect(latest).toMatchObject({ record: { reason: 'nearDirectoryLock' }, remedy: 'unlock' });
    await call(users.setLock, { ...selected(nurse), status: lockStatus.unlock });
    expect((await signIn(wardPassword)).state).toBe('signedIn');
  });

  test.for([
    ['a password', (site) => failure(site.signIn('nurse0', wardPassword))],
    ['a tap', (site) => expectRefusal(site.station.tap(card), 'accountInactive')],
    [
      'their page',
      ({ call, nurse }) => call(directories.account, { uniqueUserId: nurse.uniqueUserId }),
    ],
  ])(
    'someone whom %s shows to be disabled is out, until a sync finds them enabled',
    async ([, see]) => {
      const site = await newWard();
      const { refreshToken } = await site.signIn('nurse0', wardPassword);
      await slapd.set(site.entry, disabled);
      await see(site);
      expect((await site.reread(site.nurse)).status).toBe(0);
      await failure(rig.anyone(sessions.refresh, { refreshToken }));
      expect(await site.log({ event: 'userDeactivated' })).toMatchObject([{ actorName: 'Staff' }]);

      await slapd.set(site.entry, { pwdAccountLockedTime: [] });
      expect((await site.sync()).counts.reactivated).toBe(1);
      expect((await site.station.tap(card)).state).toBe('factorNeeded');
    },
  );

  test('someone who is gone is out at their tap, but a wrong filter does not empty the ward', async () => {
    const site = await newWard({}, 12);
    const { directoryId, connection } = site;
    await site.call(directories.save, {
      directoryId,
      name: 'Staff',
      connection: { ...connection, filter: 'uid=nobody' },
    });
    rig.clock.now += minute;
    await expectRefusal(site.station.tap(card), 'accountInactive');
    for (let index = 1; index < 12; index += 1)
      await failure(site.signIn(`nurse${index}`, wardPassword));
    expect((await site.call(directories.get, { directoryId })).activePeople).toBe(3);
    expect(await site.openAlerts()).toMatchObject([{ kind: 'removalsHeld' }]);
  });

  test("a newcomer's password does not open the account of the leaver whose name they have", async () => {
    const site = await newWard();
    await slapd.remove(site.entry);
    await slapd.add(site.entry);
    await expectRefusal(site.signIn('nurse0', wardPassword), 'signInFailed');
    expect((await site.reread(site.nurse)).status).toBe(0);
  });

  test('a directory that hangs is given up on, counts as no guess, has an alert, and stops no tap', async () => {
    const relay = await startRelay();
    const site = await newWard({ port: relay.port });
    relay.hangs = true;
    await Promise.all(
      Array.from({ length: 11 }, () =>
        expectRefusal(site.signIn('nurse0', wardPassword), 'directoryDown'),
      ),
    );
    expect((await site.log({ event: 'signIn', outcome: 'failure' }))[0].reason).toBe(
      'directoryDown',
    );
    expect(await site.openAlerts()).toMatchObject([{ kind: 'directoryDown', about: 'Staff' }]);
    const { uniqueUserId } = await site.named('nurse0');
    expect((await site.call(helpDesk.diagnose, { uniqueUserId })).obstacles).toEqual([
      { obstacle: 'directoryDown', remedy: 'reviewDirectory', about: 'Staff' },
    ]);
    for (let taps = 0; taps < 2; taps += 1)
      expect((await site.station.tap(card)).state).toBe('factorNeeded');

    relay.hangs = false;
    expect((await site.signIn('nurse0', wardPassword)).state).toBe('signedIn');
    expect(await site.openAlerts()).toEqual([]);
  });
});
