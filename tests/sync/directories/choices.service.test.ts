import { describe, expect, test } from 'vitest';
import { epcs } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { directories, syncStatus, usualMappings } from '#contract/sync/directories';
import { compose } from '#service/compose';
import { runScheduledTasks } from '#service/platform/core';
import { until } from '#tests/rigs/programs.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  password,
  selected,
  useService,
} from '#tests/rigs/service.ts';
import {
  group,
  person,
  reader,
  slapdSkipReason,
  staffOf,
  unit,
  wardPassword,
} from '#tests/rigs/slapd.ts';
import { ended, nothingDone, useSlapd } from './rig.ts';

const rig = useService();
const slapd = useSlapd(rig);

const tenUnder = (base) => staffOf(base, 10);
const at = (base, uid) => person(uid, base);

describe.skipIf(slapdSkipReason())('with OpenLDAP', () => {
  test('chosen groups, nested or not, and units say who comes, and groups give roles', async () => {
    const site = await slapd.newSite((base) => {
      const [staff, pharmacy] = [tenUnder(base), unit('Pharmacy', base)];
      const [night, care] = [{ dn: `cn=Night,${base}` }, { dn: `CN=Care, ${base}` }];
      return [
        ...[...staff, pharmacy, person('aiko', pharmacy.dn), person('outsider', base)],
        group('Care', base, [...staff.slice(0, 8), night]),
        group('Night', base, [staff[8], care]),
        {
          dn: `cn=Desk,${base}`,
          objectClass: 'posixGroup',
          cn: 'Desk',
          gidNumber: '7',
          memberUid: ['nurse0', 'nurse1'],
        },
      ];
    });
    await site.call(groups.add, { groupName: 'Care' });
    const scopes = [
      await site.scope('Care'),
      await site.scope('Pharmacy'),
      await site.scope('Desk', { roleId: 5 }),
    ];
    await site.choose({ takesEveryone: false, scopes });
    expect((await site.sync()).counts).toEqual({ ...nothingDone, added: 10 });
    const sizes = async () =>
      Object.fromEntries(
        (await site.call(groups.list)).rows.map((one) => [one.groupName, one.members]),
      );
    expect(await sizes()).toEqual({ Care: 0, 'Care (2)': 9, Desk: 2 });
    expect((await site.named('nurse0')).roleName).toBe('Help desk');
    const [desk] = (await site.call(groups.list, { search: 'Desk' })).rows;
    await expectRefusal(site.call(groups.delete, { groupIds: [desk.groupId] }), 'stillInUse');
    const { fields } = await failure(
      site.call(epcs.saveSettings, { physicianGroupId: desk.groupId }),
    );
    expect(fields.physicianGroupId).toContain('Staff fills this group');

    await slapd.set({ dn: `cn=Desk,${site.base}` }, { memberUid: 'nurse1' });
    expect((await site.sync()).lines.map(({ note }) => note)).toEqual(['Role: User', 'Left Desk']);

    await slapd.remove({ dn: `cn=Care,${site.base}` });
    await slapd.set(at(site.base, 'nurse5'), { pwdAccountLockedTime: '000001010000Z' });
    await slapd.add(person('priya', `ou=Pharmacy,${site.base}`));
    expect(await site.sync()).toMatchObject({
      status: syncStatus.partiallySynced,
      counts: { ...nothingDone, added: 1, deactivated: 1 },
      problem: expect.stringContaining('Care is no longer in the directory.'),
    });
  });

  test('a bad value keeps nobody out, and an account that is here already is linked only if asked', async () => {
    const site = await slapd.newSite((base) => [
      person('ana', base, { mobile: '12', mail: 'owner@harbour.example' }),
      ...['has space', 'owner', 'okafor']
        .map((uid) => person(uid, base, { mail: [] }))
        .map(({ mail: _, ...rest }) => rest),
    ]);
    const local = await site.addPerson({ userName: 'okafor', secrets: { password } });
    expect(
      (await site.sync()).lines.map(({ outcome, name }) => `${outcome} ${name}`).sort(),
    ).toEqual([
      'added Zoë ana (ana)',
      ...[
        'problem Zoë ana (ana)',
        'problem Zoë ana (ana)',
        'problem has space',
        'problem okafor',
        'problem owner',
      ],
    ]);
    expect(await site.named('ana')).toMatchObject({ email: null, mobile: null });

    await site.choose({ adoptsAccounts: true });
    await site.sync();
    expect([(await site.reread(local)).source?.name, (await site.named('owner')).source]).toEqual([
      'Staff',
      null,
    ]);
    await expectRefusal(site.signIn('okafor', password), 'signInFailed');
    expect((await site.signIn('okafor', wardPassword)).state).toBe('signedIn');
  });

  test('mapped fields are read-only, a deactivation by hand stays, and disconnecting frees the people', async () => {
    const site = await slapd.newSite(tenUnder, {
      choices: { mapping: { ...usualMappings.ldap, department: '', employeeNumber: 'CN' } },
    });
    await site.sync();
    const [nurse, deleted] = [await site.named('nurse0'), await site.named('nurse1')];
    const edit = (fields) => site.call(users.edit, { uniqueUserId: nurse.uniqueUserId, ...fields });
    expect(nurse).toMatchObject({ employeeNumber: 'nurse0', department: null });
    expect((await failure(edit({ lastName: 'Other' }))).fields).toEqual({
      lastName: 'This comes from Staff. Change it there.',
    });
    await edit({ department: 'Oncology' });
    await site.deactivate(nurse);
    await site.call(users.delete, selected(deleted));
    await slapd.set(at(site.base, 'nurse0'), { sn: 'Chen' });
    expect((await site.sync()).counts).toEqual({ ...nothingDone, updated: 1 });
    expect(await site.reread(nurse)).toMatchObject({
      status: 0,
      lastName: 'Chen',
      department: 'Oncology',
    });

    await site.call(directories.remove, { directoryId: site.directoryId });
    expect(await edit({ lastName: 'Other' })).toMatchObject({ lastName: 'Other', source: null });
  });

  test('an offboarding outlasts a return, an erasure is not undone, and a leaver gives up an alias', async () => {
    const site = await slapd.newSite(tenUnder, { choices: { everyMinutes: 0 } });
    await site.sync();
    const [leaver, deleted] = [await site.named('nurse0'), await site.named('nurse1')];
    await site.call(users.edit, { uniqueUserId: leaver.uniqueUserId, aliases: ['zoe'] });
    await slapd.set(at(site.base, 'nurse0'), { pwdAccountLockedTime: '000001010000Z' });
    await site.sync();
    await site.call(users.offboard, selected(leaver));
    await site.call(users.delete, selected(deleted));
    rig.clock.now += 31 * day;
    await runScheduledTasks(compose(rig.runtime));
    expect(await site.log({ event: 'userErased' })).toHaveLength(1);

    await slapd.set(at(site.base, 'nurse0'), { pwdAccountLockedTime: [] });
    await slapd.add(person('zoe', site.base));
    expect((await site.sync()).counts).toEqual({ ...nothingDone, added: 1 });
    expect(await site.reread(leaver)).toMatchObject({ status: 0, aliases: [] });
  });

  test('a role that a group gives cannot be deleted', async () => {
    const site = await slapd.newSite((base) => [group('Desk', base, [at(base, 'nobody')])]);
    const { roleId } = await site.call(roles.add, {
      roleName: 'Desk',
      permissions: ['users.view'],
    });
    await site.choose({ scopes: [await site.scope('Desk', { roleId })] });
    await expectRefusal(site.call(roles.delete, { roleIds: [roleId] }), 'roleInUse');
  });

  test('one person is synced alone, and the schedule begins with the first sync', async () => {
    const site = await slapd.newSite(tenUnder, { choices: { everyMinutes: 15 } });
    const { call, directoryId } = site;
    expect((await site.syncPerson('nurse3')).counts).toEqual({ ...nothingDone, added: 1 });
    expect((await site.syncPerson('nurse*')).problem).toBe('The directory has no such person.');
    await slapd.remove(at(site.base, 'nurse3'));
    expect((await site.syncPerson('nurse3')).counts).toEqual({ ...nothingDone, deactivated: 1 });
    expect((await call(directories.get, { directoryId })).nextRunAt).toBeNull();

    await site.sync();
    await slapd.add(person('late', site.base));
    rig.clock.now += 16 * minute;
    await site.addPerson();
    const newest = async () => (await call(directories.runs, { directoryId })).rows[0];
    await until(async () => (await newest()).startedBy === 'Lanyard', 'the scheduled run');
    expect((await ended(call, await newest())).counts.added).toBe(1);

    expect(await call(directories.setEnabled, { directoryId, isEnabled: false })).toMatchObject({
      nextRunAt: null,
    });
    await expectRefusal(site.sync(), 'directoryPaused');
  });

  test('nobody gains through a directory what they do not hold', async () => {
    const site = await slapd.newSite((base) => [
      ...tenUnder(base),
      group('Admins', base, [at(base, 'nurse0')]),
    ]);
    const { directoryId, connection } = site;
    await expectRefusal(
      site.choose({ scopes: [await site.scope('Admins', { roleId: 1 })] }),
      'roleNotMappable',
    );
    await expectRefusal(site.choose({ takesEveryone: false }), 'invalidInput');
    const moved = {
      directoryId,
      name: 'Staff',
      connection: { ...connection, port: slapd.tlsPort },
    };
    for (const [operation, input] of [
      [directories.save, moved],
      [directories.test, { directoryId, connection: moved.connection }],
    ])
      expect((await failure(site.call(operation, input))).fields).toEqual({
        secret: 'The server has changed, so give this again.',
      });

    await site.sync();
    const promoted = await site.named('nurse0');
    await site.call(users.giveRole, { ...selected(promoted), roleId: 1 });
    const asAdministrator = await site.as(2);
    await expectRefusal(
      asAdministrator(directories.save, { ...moved, secret: 'theirs' }),
      'directoryAboveYours',
    );
    await slapd.remove(at(site.base, 'nurse0'));
    expect((await site.sync()).lines).toMatchObject([
      { outcome: 'deactivated', name: 'Zoë nurse0 (nurse0)' },
    ]);
    expect(JSON.stringify([await site.log(), await site.call(directories.list)])).not.toContain(
      reader.password,
    );
  });
});
