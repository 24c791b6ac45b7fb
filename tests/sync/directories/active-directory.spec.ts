// No window. It is a spec because the domain controller needs the desk rig's network.
import { audit } from '#contract/people/audit';
import { lockStatus, users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { directories } from '#contract/sync/directories';
import { clientFor } from '#tests/rigs/command.ts';
import { expect, skipUnless, test } from '#tests/rigs/console.ts';
import { until } from '#tests/rigs/programs.ts';
import { administrator, domain, sambaSkipReason, startSamba } from '#tests/rigs/samba.ts';

const [unit, password] = [`OU=Staff,${domain}`, 'Ward-Pass-55x'];
const staff = Array.from({ length: 12 }, (_, index) => ({
  ...{
    dn: `CN=Okafor\\, Zoë ${index},${unit}`,
    objectClass: 'user',
    sAMAccountName: `nurse${index}`,
  },
  userAccountControl: index === 11 ? '514' : '512',
  unicodePwd: Buffer.from(`"${password}"`, 'utf16le'),
}));
const namesOf = (entries) => entries.map(({ dn }) => dn);
const night = { dn: `CN=Night,${unit}`, objectClass: 'group', member: namesOf(staff.slice(5)) };
const care = {
  dn: `CN=Care,${unit}`,
  objectClass: 'group',
  member: namesOf([...staff.slice(0, 4), night]),
};

test('a domain gives its nested groups and its computers, locks and resets accounts, and loses people', async ({
  desk,
}) => {
  skipUnless(sambaSkipReason());
  const samba = await startSamba();
  await desk.lanyard.init();
  const service = await desk.lanyard.serve();
  try {
    await samba.add({ dn: unit, objectClass: 'organizationalUnit' }, ...staff, night, care);
    await samba.set({ dn: domain }, { lockoutThreshold: '2' });
    const call = clientFor(service.url, await desk.lanyard.apiKey());
    const connection = {
      ...{ type: 3, isActiveDirectory: true, host: '127.0.0.1', port: 389, security: 'starttls' },
      ...{ authority: samba.authority, bindName: administrator.name, baseDn: domain },
      ...{ readsComputers: true, isEnableAdFunctionsAdmin: true },
    };
    const { directoryId } = await call(directories.saveLdap, {
      name: 'Domain',
      connection,
      secret: administrator.password,
    });
    const { rows: scopes } = await call(directories.browseLdap, { directoryId, search: 'Care' });
    await call(directories.choose, { directoryId, takesEveryone: false, scopes });
    const sync = async () => {
      let run = await call(directories.syncLdap, { directoryId });
      await until(
        async () => (run = await call(directories.run, { runId: run.runId })).endedAt,
        'the sync',
      );
      return run.counts;
    };
    expect(await sync()).toMatchObject({ added: 10, problem: 0 });
    expect((await call(directories.workstations, { directoryId })).rows).toMatchObject([
      { dnsName: 'dc1.harbour.example' },
    ]);

    const signIn = (secret) =>
      clientFor(service.url)(sessions.signIn, { userName: 'nurse0', password: secret }).then(
        ({ state }) => state,
        async () => (await call(audit.list, { event: 'signIn' })).rows[0].reason,
      );
    const [{ uniqueUserId }] = (await call(users.list, { search: 'nurse0' })).rows;
    const act = (action) =>
      call(directories.changeAccount, {
        uniqueUserId,
        action,
        verification: { method: 'inPerson', ticket: 'INC-7' },
      });
    const state = async () => (await call(directories.account, { uniqueUserId })).account.state;
    // From a place that is not yet theirs, Lanyard stops before the domain would.
    expect([await signIn('first'), await signIn('second'), await state()]).toEqual([
      'wrongAnswer',
      'nearDirectoryLock',
      'usable',
    ]);
    await call(users.setLock, { uniqueUserIdList: [uniqueUserId], status: lockStatus.unlock });
    expect([
      await signIn(password),
      await signIn('first'),
      await signIn('second'),
      await signIn(password),
      await state(),
    ]).toEqual(['signedIn', 'wrongAnswer', 'wrongAnswer', 'lockedInDirectory', 'locked']);
    await act('unlock');
    expect(await signIn(password)).toBe('signedIn');
    expect(await signIn((await act('resetPassword')).temporaryPassword)).toBe('expiredInDirectory');
    await samba.set(staff[0], { adminCount: '1' });
    await expect(act('resetPassword')).rejects.toThrow('administrator of the directory');

    await samba.set(staff[0], { userAccountControl: '514' });
    await samba.remove(staff[1]);
    expect(await sync()).toMatchObject({ deactivated: 2 });
    await act('enable');
    expect(await state()).toBe('usable');
  } finally {
    await Promise.all([service.stop(), samba.stop()]);
  }
});
