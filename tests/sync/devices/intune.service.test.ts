import { expect, test } from 'vitest';
import { phones } from '#contract/methods/phones';
import { devices, intune } from '#contract/sync/devices';
import { finished } from '#tests/rigs/files.ts';
import { enrolPage } from '#tests/rigs/phone.ts';
import { day, expectRefusal, useService, verification } from '#tests/rigs/service.ts';
import { startGraph } from '#tests/sync/directories/stand-ins.ts';
import { runHourlyTasks, listed } from './rig.ts';

const rig = useService();

const managed = (id, deviceName, more) => ({
  ...{ id, deviceName, operatingSystem: 'Windows', osVersion: '10.0.26100' },
  ...{ serialNumber: `SN-${id}`, complianceState: 'compliant', userPrincipalName: null },
  lastSyncDateTime: '2031-03-01T08:00:00Z',
  ...more,
});

async function connected(managedDevices) {
  const company = await rig.newCompany();
  const graph = Object.assign(await startGraph([]), { managedDevices });
  const { tenantId, clientId, signInUrl, apiUrl } = graph.connection;
  const connection = { tenantId, clientId, signInUrl, apiUrl };
  await company.call(intune.save, { ...connection, secret: graph.secret });
  const sync = async () => finished(company.call, await company.call(intune.sync));
  return { company, call: company.call, graph, connection, sync };
}

test('a sync reads every page, and joins what is known by serial, by name or by its person', async () => {
  const { company, call, graph, sync } = await connected([
    managed('1', 'ward 4', { userPrincipalName: 'owner' }),
    managed('2', 'RENAMED'),
    managed('3', 'Zoë’s Pixel', {
      operatingSystem: 'Android',
      userPrincipalName: 'zoe@harbour.example',
    }),
    managed('4', 'VM-A', { serialNumber: '0', lastSyncDateTime: '0001-01-01T00:00:00Z' }),
    managed('5', 'VM-B', { serialNumber: '0' }),
    managed('6', 'STALE', { serialNumber: 'SN-2', lastSyncDateTime: '2030-01-01T00:00:00Z' }),
  ]);
  await company.newStation();
  await call(devices.add, { deviceName: 'OLD-NAME', serial: 'sn2' });
  const { uniqueUserId } = await company.addPerson({ userName: 'zoe@harbour.example' });
  await enrolPage(rig, await call(phones.startEnrolment, { uniqueUserId, verification }));

  expect((await sync()).report.counts).toEqual({
    created: 2,
    updated: 3,
    unchanged: 0,
    gone: 0,
  });
  expect(await listed(company)).toMatchObject([
    { deviceName: 'RENAMED', sources: ['intune', 'listed'], compliance: 'compliant' },
    { deviceName: 'VM-A', serial: null, lastSeenAt: null },
    { deviceName: 'VM-B' },
    { deviceName: 'Ward 4', sources: ['station', 'intune'], users: [] },
    { deviceName: 'Zoë’s Pixel', sources: ['enrolment', 'intune'] },
  ]);

  graph.managedDevices = [
    managed('7', 'RENAMED', { serialNumber: 'SN-2' }),
    graph.managedDevices[2],
  ];
  expect((await sync()).report.counts).toEqual({
    created: 0,
    updated: 1,
    unchanged: 1,
    gone: 3,
  });
  expect((await listed(company)).map(({ deviceName }) => deviceName).join()).toBe(
    'RENAMED,Ward 4,Zoë’s Pixel',
  );
});

test('a read that breaks off changes nothing and says why, and the schedule tries again', async () => {
  const { company, call, graph, sync } = await connected(
    [...'12345'].map((id) => managed(id, `PC-${id}`)),
  );
  await sync();
  graph.faults.push({ at: /skiptoken/, status: 403, body: { error: { message: 'No licence' } } });
  expect((await sync()).failure.error).toBe('intuneConsent');
  expect(await call(intune.details)).toMatchObject({
    devices: 5,
    lastSync: { state: 'failed', problem: expect.stringContaining('No licence') },
  });

  await runHourlyTasks(rig, company);
  expect((await call(intune.details)).isSyncing).toBe(false);
  rig.clock.now += day / 4;
  await runHourlyTasks(rig, company);
  await expect
    .poll(async () => (await call(intune.details)).lastSync.state, { timeout: 20_000 })
    .toBe('done');
});

test('the secret is tried first, never shown, and never sent to a new address', async () => {
  const { company, call, graph, connection, sync } = await connected([managed('1', 'PC-1')]);
  await expectRefusal(call(intune.save, { ...connection, secret: 'wrong' }), 'intuneCredentials');
  await expectRefusal(
    call(intune.save, { ...connection, signInUrl: `${graph.url}/other` }),
    'invalidInput',
  );
  await call(intune.save, connection);
  await sync();
  expect(JSON.stringify([await call(intune.details), await company.log()])).not.toContain(
    graph.secret,
  );

  graph.faults.push({ at: /managedDevices/, status: 429, headers: { 'retry-after': '60' } });
  const throttled = await call(intune.sync);
  await expectRefusal(call(intune.sync), 'intuneSyncRunning');
  await call(intune.remove);
  expect((await finished(call, throttled)).state).toBe('cancelled');
  await expectRefusal(call(intune.sync), 'intuneNotFound');
  expect(await listed(company)).toMatchObject([{ deviceName: 'PC-1', sources: ['listed'] }]);
});
