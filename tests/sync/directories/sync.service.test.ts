import { describe, expect, inject, test } from 'vitest';
import { badges } from '#contract/methods/badges';
import { sessions } from '#contract/sign-in/sessions';
import { dashboard } from '#contract/support/dashboard';
import { directories, syncStatus } from '#contract/sync/directories';
import { lightClientFor } from '#tests/rigs/command.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { expectRefusal, useService } from '#tests/rigs/service.ts';
import {
  cappedReader,
  person,
  reader,
  slapdSkipReason,
  staffOf,
  unit,
  wardPassword,
} from '#tests/rigs/slapd.ts';
import { connect, nothingDone, useSlapd } from './rig.ts';

const rig = useService();
// More than one page on both engines. The size is SQLite's to show, since the code is the same.
const size = inject('postgres') ? 1200 : 10_000;
const [hospital, ward] = [unit('hospital'), unit('ward')];
const slapd = useSlapd(rig, () => [
  hospital,
  ...staffOf(hospital.dn, size),
  ward,
  ...staffOf(ward.dn, 200),
]);

const tenUnder = (base) => staffOf(base, 10);
const at = (base, uid) => person(uid, base);

describe.skipIf(slapdSkipReason())('with OpenLDAP', () => {
  test('thousands arrive, one changes, one leaves, and they sign in by bind', async () => {
    const site = await connect(
      await rig.newCompany(),
      slapd.connectionTo(hospital.dn),
      reader.password,
    );
    expect(await site.sync()).toMatchObject({
      status: syncStatus.synced,
      read: size,
      counts: { ...nothingDone, added: size },
    });
    const leaver = await site.named('nurse1107');
    expect(leaver).toMatchObject({
      fullName: 'Zoë nurse1107',
      mobile: '+13125551107',
      department: 'Ward 27',
      source: { name: 'Staff' },
    });
    const asLeaver = lightClientFor(
      rig.url,
      (await site.signIn('nurse1107', wardPassword)).accessToken,
    );

    await slapd.set(at(hospital.dn, 'nurse1100'), { sn: 'Ibáñez' });
    await slapd.remove(at(hospital.dn, 'nurse1107'));
    expect((await site.sync()).lines).toMatchObject([
      { outcome: 'deactivated', name: 'Zoë nurse1107 (nurse1107)' },
      { outcome: 'updated', name: 'Zoë Ibáñez (nurse1100)', note: 'Last name' },
    ]);
    expect(await site.reread(leaver)).toMatchObject({ status: 0, email: leaver.email });
    await expectRefusal(asLeaver(sessions.operator), 'unauthorized');
    expect((await site.log({ event: 'userDeactivated' }))[0]).toMatchObject({ actorName: 'Staff' });
  });

  test('of 200 people, a run that gives none is held, 200 changes nothing, and 199 deactivates one', async () => {
    const site = await connect(
      await rig.newCompany(),
      slapd.connectionTo(ward.dn),
      reader.password,
    );
    const giving = async (filter, more) => {
      await site.call(directories.save, {
        directoryId: site.directoryId,
        name: 'Staff',
        connection: { ...site.connection, filter },
      });
      return site.sync(more);
    };
    const active = async () => (await site.call(directories.list)).rows[0].activePeople;
    const needsAttention = async () =>
      (await site.call(dashboard.attention)).rows.some(({ kind }) => kind === 'stalledDirectories');
    await site.sync();

    const held = await giving('uid=nobody');
    expect(held).toMatchObject({
      isHeld: true,
      status: syncStatus.partiallySynced,
      counts: { deactivated: 200 },
    });
    expect([
      await active(),
      await needsAttention(),
      await site.log({ event: 'userDeactivated' }),
    ]).toEqual([200, true, []]);
    expect(await giving('')).toMatchObject({ status: syncStatus.synced, counts: nothingDone });
    await expectRefusal(site.sync({ releases: held.runId }), 'runNotHeld');
    expect(await giving('(!(uid=nurse7))')).toMatchObject({
      isHeld: false,
      counts: { ...nothingDone, deactivated: 1 },
    });
    expect([await active(), await needsAttention()]).toEqual([199, false]);
    expect(await site.named('nurse7')).toMatchObject({ status: 0, department: 'Ward 7' });

    // A review releases the people whom it showed, and no larger number.
    const without44 = '(!(|(uid=nurse10*)(uid=nurse11*)(uid=nurse12*)(uid=nurse13*)))';
    const reviewed = await giving(without44);
    const worse = await giving('uid=nobody', { releases: reviewed.runId });
    expect(worse.isHeld).toBe(true);
    expect((await giving(without44, { releases: worse.runId })).counts).toEqual({
      ...nothingDone,
      deactivated: 44,
      reactivated: 1,
    });
  });

  test("a newcomer with a leaver's name and address inherits nothing, and the renamed keep everything", async () => {
    const site = await slapd.newSite(tenUnder);
    await site.sync();
    const [leaver, first, second] = [
      await site.named('nurse0'),
      await site.named('nurse1'),
      await site.named('nurse2'),
    ];
    await site.enrol(leaver, '1EA68671');
    await site.enrol(first, '5C3E91D7');

    await slapd.remove(at(site.base, 'nurse0'));
    await slapd.add(
      person('nurse0', site.base, { givenName: 'New', userPassword: 'Newcomer-Pass-1' }),
    );
    // The two swap their names.
    for (const [from, to] of [
      ['nurse1', 'x'],
      ['nurse2', 'nurse1'],
      ['x', 'nurse2'],
    ])
      await slapd.admin.modifyDN(at(site.base, from).dn, `uid=${to}`);

    const counts = { ...nothingDone, added: 1, updated: 2, deactivated: 1 };
    expect((await site.sync({ dryRun: true })).counts).toEqual(counts);
    expect(await site.reread(leaver)).toEqual(leaver);
    expect((await site.sync()).counts).toEqual(counts);
    const newcomer = await site.named('nurse0');
    expect(newcomer).toMatchObject({ firstName: 'New', email: leaver.email });
    expect((await site.call(badges.list, { uniqueUserId: newcomer.uniqueUserId })).rows).toEqual(
      [],
    );
    expect(await site.reread(leaver)).toMatchObject({
      status: 0,
      userName: expect.stringMatching(/^nurse0~former-/),
    });
    expect((await site.lookUp('5C3E91D7')).match.holder).toMatchObject({
      uniqueUserId: first.uniqueUserId,
      userName: 'nurse2',
    });
    expect((await site.reread(second)).userName).toBe('nurse1');
    expect((await site.sync()).counts).toEqual(nothingDone);
  });

  test('a read that is cut short, or refused, changes nobody and says why', async () => {
    const site = await slapd.newSite(tenUnder);
    await site.sync();
    const after = async (change, secret = reader.password) => {
      await site.call(directories.save, {
        directoryId: site.directoryId,
        name: 'Staff',
        connection: { ...site.connection, ...change },
        secret,
      });
      const { status, problem, counts } = await site.sync();
      expect(counts).toEqual(nothingDone);
      return `${status} ${problem}`;
    };
    expect(await after({ bindName: cappedReader.name })).toMatch(
      /^6 The server cut its answer short/,
    );
    expect(await after({}, 'wrong')).toMatch(/^4 The directory did not accept/);
    expect(await after({ baseDn: `ou=gone,${site.base}` })).toMatch(
      /^6 The directory has no ou=gone/,
    );
    expect(
      (
        await exportFile(site.call, directories.runs, 'csv', { directoryId: site.directoryId })
      ).toString(),
    ).toContain('accessTokenError');
  });
});
