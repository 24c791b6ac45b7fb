import { expect, test } from 'vitest';
import { detailsInput, epcs } from '#contract/epcs';
import { badges } from '#contract/methods/badges';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { attendance, devices } from '#contract/sync/devices';
import { addSampleData, verifyChain } from '#service';
import { exportFile } from '#tests/rigs/files.ts';
import { useService } from '#tests/rigs/service.ts';

const rig = useService();

test('everything comes in proportion, over two runs, and the real operations work on it', async () => {
  const { call, caller } = await rig.newCompany();
  for (const count of [260, 40])
    await addSampleData(rig.runtime, caller, { users: count, audit: 10, everything: true });

  const { rows } = await call(groups.list, { pageSize: 200 });
  expect(rows.reduce((sum, { members }) => sum + members, 0)).toBe(300 * 8);
  expect(rows.find(({ groupName }) => groupName === 'Sample nurses').members).toBe(60);
  const totals = {
    notEnrolled: await call(users.list, { state: 'notEnrolled' }),
    tokens: await call(hardwareTokens.list),
    devices: await call(devices.list),
    prescribers: await call(epcs.roster),
    visits: await call(attendance.report),
  };
  expect(Object.values(totals).map(({ total }) => total)).toEqual([31, 30, 180, 15, 900]);

  const { uniqueUserId, npi, emrId, licence, registrations } = totals.prescribers.rows[0];
  expect(detailsInput.safeParse({ npi, emrId, licence, registrations }).error).toBeUndefined();
  const [{ identifier, bitCount }] = (await call(badges.list, { uniqueUserId })).rows;
  expect(JSON.stringify(await call(badges.lookUp, { identifier, bitCount }))).toContain(
    uniqueUserId,
  );
  expect((await verifyChain(rig.runtime.read(caller))).intact).toBe(true);
});

test('lists that are read in several runs are exported whole, with no row twice', async () => {
  const { call, caller } = await rig.newCompany();
  await addSampleData(rig.runtime, caller, { users: 1500, audit: 0, everything: true });
  const sizes = { 'attendance.report': 4500, 'devices.list': 900, 'users.list': 1501 };
  for (const [list, size] of Object.entries(sizes)) {
    const content = await exportFile(call, { name: list }, 'csv');
    const lines = String(content).trim().split('\r\n').slice(1);
    expect([lines.length, new Set(lines).size], list).toEqual([size, size]);
  }
});
