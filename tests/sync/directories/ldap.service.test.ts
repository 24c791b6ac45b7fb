import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect as connectTo, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { groups } from '#contract/people/groups';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { devices } from '#contract/sync/devices';
import { directories } from '#contract/sync/directories';
import { lightClientFor } from '#tests/rigs/command.ts';
import { freePort } from '#tests/rigs/programs.ts';
import {
  expectRefusal,
  failure,
  password,
  pin,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import {
  person,
  reader,
  slapdSkipReason,
  staffOf,
  suffix,
  unit,
  wardPassword,
} from '#tests/rigs/slapd.ts';
import { connect, nothingDone, useSlapd } from './rig.ts';

const rig = useService();

const domain = unit('domain');
const windows = (objectClass, cn, fields) => ({
  ...{ dn: `cn=${cn},${domain.dn}`, objectClass: [objectClass, 'extensibleObject'], cn },
  ...{ objectGUID: randomBytes(16), ...fields },
});
const account = (name, fields) =>
  windows('user', name, {
    objectCategory: 'person',
    sAMAccountName: name,
    userAccountControl: '512',
    userPassword: wardPassword,
    ...fields,
  });
const everyone = Array.from({ length: 1501 }, (_, index) => account(`user${index}`));
const others = [
  account('primary', { primaryGroupID: '1105' }),
  account('disabled', { primaryGroupID: '1105', userAccountControl: '514' }),
  account('expired', { primaryGroupID: '1105', accountExpires: '132000000000000000' }),
  account('outsider', { primaryGroupID: '513', accountExpires: '9223372036854775807' }),
];
const names = everyone.map(({ dn }) => dn);
const computer = windows('computer', 'WARD4-PC', {
  dNSHostName: 'ward4-pc.harbour.example',
  operatingSystem: 'Windows 11',
});

const slapd = useSlapd(rig, () => [
  ...[domain, ...everyone, ...others, computer],
  windows('group', 'Clinicians', {
    primaryGroupToken: '1105',
    'member;range=0-1499': names.slice(0, 1500),
    'member;range=1500-x': names.slice(1500),
  }),
]);

/** OpenLDAP cannot store the `*` that ends a last range, so this puts it in on the wire. */
async function withOpenRanges(port) {
  const swap = (bytes, from, to) =>
    Buffer.from(
      bytes.toString('latin1').replace(`range=1500-${from}`, `range=1500-${to}`),
      'latin1',
    );
  const relay = createServer((near) => {
    const far = connectTo(port, '127.0.0.1');
    let hasAsked = false;
    near.on('data', (bytes) => {
      hasAsked = bytes.includes('range=1500-*');
      far.write(swap(bytes, '*', 'x'));
    });
    far.on('data', (bytes) => near.write(hasAsked ? swap(bytes, 'x', '*') : bytes));
    for (const [one, other] of [
      [near, far],
      [far, near],
    ])
      one.on('error', () => undefined).on('close', () => other.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  return relay.address().port;
}

async function syncedSite(more) {
  const site = await slapd.newSite((base) => staffOf(base, 6), more);
  await site.sync();
  const nurse = await site.named('nurse0');
  const who = { uniqueUserId: nurse.uniqueUserId };
  return {
    ...{ ...site, nurse, who, entry: person('nurse0', site.base) },
    state: async () => (await site.call(directories.account, who)).account.state,
    act: (action, extra, by = site.call) =>
      by(directories.changeAccount, { ...who, action, ...extra }),
    async whyRefused(secret) {
      await expectRefusal(site.signIn('nurse0', secret), 'signInFailed');
      return (await site.log({ event: 'signIn', outcome: 'failure' }))[0].reason;
    },
  };
}

describe.skipIf(slapdSkipReason())('with slapd', () => {
  test("LDAPS and StartTLS trust the company's authority, and no other", async () => {
    const { call } = await rig.newCompany();
    const trying = (more) =>
      call(directories.test, {
        connection: slapd.connectionTo(suffix, more),
        secret: reader.password,
      });
    for (const secure of [{ security: 'tls', port: slapd.tlsPort }, { security: 'starttls' }]) {
      expect(await trying({ ...secure, authority: slapd.authority })).toEqual({ hasPeople: false });
      await expectRefusal(trying(secure), 'outsideUntrusted');
      await expectRefusal(
        trying({ ...secure, authority: slapd.authority, host: 'localhost' }),
        'outsideUntrusted',
      );
    }
    await expectRefusal(trying({ port: await freePort() }), 'outsideUnreachable');
    expect(Object.keys((await failure(trying({ filter: '(uid=a' }))).fields)).toEqual(['filter']);
    const inTheClear = directories.test.input.safeParse({
      connection: slapd.connectionTo(suffix, { host: 'dc1.harbour.example' }),
    });
    expect(inTheClear.error.issues).toMatchObject([{ path: ['connection', 'security'] }]);
  });

  test('a password is checked by a bind, which is never empty, and cannot be set here', async () => {
    const site = await syncedSite();
    const asNurse = lightClientFor(
      rig.url,
      (await site.signIn('NURSE0', wardPassword)).accessToken,
    );
    expect(await site.whyRefused('wrong')).toBe('wrongAnswer');
    // The server would take this for a success.
    const empty = {
      companyHostName: site.companyHostName,
      userName: 'nurse0',
      factor: 'password',
      answer: '',
    };
    expect((await failure(rig.anyone(sessions.answer, empty))).error).toMatch(
      /invalidInput|signInFailed/,
    );

    await expectRefusal(
      asNurse(sessions.changePassword, { currentPassword: wardPassword, newPassword: password }),
      'passwordElsewhere',
    );
    await expectRefusal(site.setSecrets(site.nurse, { password }), 'passwordElsewhere');
    await expectRefusal(
      site.call(factors.resetPassword, { ...site.who, verification }),
      'passwordElsewhere',
    );
    await site.setSecrets(site.nurse, { pin });
    await expectRefusal(site.act('unlock'), 'directoryFunctionsOff');

    await slapd.set(site.entry, { pwdAccountLockedTime: '000001010000Z' });
    expect(await site.whyRefused(wardPassword)).toBe('disabledInDirectory');
    await site.call(directories.save, {
      directoryId: site.directoryId,
      name: 'Staff',
      connection: { ...site.connection, port: await freePort() },
      secret: 'x',
    });
    await expectRefusal(site.signIn('nurse0', wardPassword), 'directoryDown');
  });

  test('the help desk unlocks and resets in the directory, and only a manager enables', async () => {
    const site = await syncedSite({ isEnableAdFunctionsAdmin: true });
    const helpDesk = await site.as(5);
    // Only from a place of their own do wrong passwords get as far as the directory's lock.
    await site.signIn('nurse0', wardPassword);
    for (let tries = 0; tries < 3; tries += 1) await site.whyRefused('wrong');
    expect(await site.state()).toBe('locked');
    await site.act('unlock', {}, helpDesk);
    const asNurse = lightClientFor(
      rig.url,
      (await site.signIn('nurse0', wardPassword)).accessToken,
    );

    await expectRefusal(site.act('resetPassword', {}, helpDesk), 'verificationNeeded');
    const { temporaryPassword } = await site.act('resetPassword', { verification }, helpDesk);
    await expectRefusal(asNurse(sessions.operator), 'unauthorized');
    await expectRefusal(site.signIn('nurse0', temporaryPassword), 'expiredInDirectory');
    expect(JSON.stringify(await site.log())).not.toContain(temporaryPassword);

    await slapd.set(site.entry, { pwdAccountLockedTime: '000001010000Z' });
    expect((await site.sync()).lines).toMatchObject([
      { outcome: 'deactivated', note: 'Disabled in the directory' },
    ]);
    await expectRefusal(site.act('unlock', {}, helpDesk), 'disabledInDirectory');
    await expectRefusal(site.act('enable', {}, helpDesk), 'forbidden');
    await site.act('enable');
    expect([await site.state(), (await site.reread(site.nurse)).status]).toEqual(['usable', 1]);
  });

  test("with Active Directory's attributes, a group of 1,501 in ranges is read whole, and so are computers", async () => {
    const more = {
      port: await withOpenRanges(slapd.port),
      isActiveDirectory: true,
      readsComputers: true,
      isEnableAdFunctionsAdmin: true,
    };
    const site = await connect(
      await rig.newCompany(),
      slapd.connectionTo(domain.dn, more),
      reader.password,
    );
    const { call, directoryId } = site;
    await site.choose({ takesEveryone: false, scopes: [await site.scope('Clinicians')] });
    expect((await site.sync()).counts).toEqual({ ...nothingDone, added: 1502 });
    expect((await call(groups.list)).rows).toMatchObject([
      { groupName: 'Clinicians', members: 1502 },
    ]);
    expect((await site.signIn('user1500', wardPassword)).state).toBe('signedIn');
    const computers = async () =>
      (await call(directories.workstations, { directoryId, search: 'ward4' })).rows;
    expect(await computers()).toMatchObject([
      { name: 'WARD4-PC', system: 'Windows 11', isActive: true },
    ]);
    expect((await call(devices.list, { search: 'ward4' })).rows).toMatchObject([
      { deviceName: 'WARD4-PC', sources: ['directory'] },
    ]);

    await slapd.remove(computer);
    await slapd.set(others[0], { userAccountControl: '66050' });
    expect((await site.sync()).counts).toEqual({ ...nothingDone, deactivated: 1 });
    expect(await computers()).toMatchObject([{ isActive: false }]);

    const { uniqueUserId } = await site.named('primary');
    for (const action of ['enable', 'unlock'])
      await call(directories.changeAccount, { uniqueUserId, action });
    const { temporaryPassword } = await call(directories.changeAccount, {
      uniqueUserId,
      action: 'resetPassword',
      verification,
    });
    expect(
      await slapd.read(others[0], 'userAccountControl', 'lockoutTime', 'pwdLastSet', 'unicodePwd'),
    ).toMatchObject({
      ...{ userAccountControl: '66048', lockoutTime: '0', pwdLastSet: '0' },
      unicodePwd: Buffer.from(`"${temporaryPassword}"`, 'utf16le').toString(),
    });
  });
});
