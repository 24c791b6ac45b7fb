// Each statement of a write is a round trip to PostgreSQL, during which its company may be locked.
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { delegations } from '#contract/access/delegations';
import { epcs } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { imports } from '#contract/people/imports';
import { users, userStatus } from '#contract/people/users';
import { SharingDriver } from '#internal/service/platform/core/database/sqlite-driver.ts';
import { beginOffboarding } from '#internal/service/people/users/offboarding.ts';
import { addSampleData } from '#service';
import { findUsers } from '#service/people/users';
import { newWard } from '#tests/access/delegations/rig.ts';
import { finished, uploadFile } from '#tests/rigs/files.ts';
import { useService } from '#tests/rigs/service.ts';

const rig = useService();
const many = 100;

/** The most statements that any one transaction made during the work. */
async function longestWrite(work) {
  const { execute } = SharingDriver.prototype;
  const counts = new Map();
  const spy = vi.spyOn(SharingDriver.prototype, 'execute');
  onTestFinished(() => spy.mockRestore());
  spy.mockImplementation(function (lease, ...statement) {
    counts.set(lease, (counts.get(lease) ?? 0) + 1);
    return execute.call(this, lease, ...statement);
  });
  await work();
  return Math.max(...counts.values());
}

const expectFewStatements = async (work) => expect(await longestWrite(work)).toBeLessThan(many);

async function newSample(count, everything = false) {
  const company = await rig.newCompany();
  await addSampleData(rig.runtime, company.caller, { users: count, audit: 0, everything });
  const { rows } = await company.call(users.list, { pageSize: many + 1, state: 'active' });
  const ids = rows.filter(({ isSample }) => isSample).map(({ uniqueUserId }) => uniqueUserId);
  return { ...company, selection: { uniqueUserIdList: ids } };
}

describe.skipIf(inject('postgres'))('no write makes a statement for each of many', () => {
  test('activating people whose factors are still to be destroyed', async () => {
    const { call, caller, selection } = await newSample(many);
    const ids = selection.uniqueUserIdList;
    await call(users.setStatus, { ...selection, status: userStatus.inactive });
    await rig.runtime.transact(caller, undefined, async (context) =>
      beginOffboarding(context, await findUsers(context, ids)),
    );
    await expectFewStatements(async () => {
      const { changed } = await call(users.setStatus, { ...selection, status: userStatus.active });
      expect(changed).toBe(ids.length);
    });
    expect(
      await rig.runtime.read(caller).db.selectFrom('offboardings').selectAll().execute(),
    ).toEqual([]);
  });

  test('restoring people', async () => {
    const { call, selection } = await newSample(many * 2);
    await call(users.delete, { ...selection, isDeleteAdmin: true });
    await expectFewStatements(() => call(users.restore, selection));
    expect((await call(users.counts)).deleted).toBe(0);
  });

  test('an import that makes groups, and deleting them', async () => {
    const { call } = await rig.newCompany();
    for (const name of ['Ward', 'Unit']) {
      const rows = Array.from({ length: many }, (_, index) => `p${index},Ana,${name} ${index}`);
      const fileId = await uploadFile(call, ['User name,First name,Groups', ...rows].join('\n'));
      await expectFewStatements(async () => finished(call, await call(imports.start, { fileId })));
      vi.restoreAllMocks();
    }
    const { rows } = await call(groups.list, { pageSize: many * 2 });
    expect(rows.map(({ members }) => members)).toEqual(Array(many * 2).fill(1));
    const groupIds = rows.map(({ groupId }) => groupId);
    await expectFewStatements(() => call(groups.delete, { groupIds }));
    expect((await call(groups.list)).total).toBe(0);
  });

  test('ending delegations', async () => {
    const { owner, zoe, jun, delegate } = await newWard(rig);
    const uniqueDelegationList = [];
    for (let count = 0; count < 40; count += 1)
      uniqueDelegationList.push((await delegate(zoe.call, jun)).delegationId);
    await expectFewStatements(() => owner(delegations.delete, { uniqueDelegationList }));
    const { rows } = await owner(delegations.list, { pageSize: many });
    expect(rows.filter(({ state }) => state !== 'ended')).toEqual([]);
  });

  test('choosing the group of a long roster', async () => {
    const { call } = await newSample(many * 6, true);
    const { groupId } = await call(groups.add, { groupName: 'Signing physicians' });
    await expectFewStatements(() => call(epcs.saveSettings, { physicianGroupId: groupId }));
    expect((await call(groups.members, { groupId })).total).toBe((await call(epcs.roster)).total);
  });
});
