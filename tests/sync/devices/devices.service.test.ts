import { expect, test } from 'vitest';
import { phones } from '#contract/methods/phones';
import { sessions } from '#contract/sign-in/sessions';
import { desktopAccess, devices } from '#contract/sync/devices';
import { directories } from '#contract/sync/directories';
import { syncWorkstations } from '#internal/service/sync/directories/workstations.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { enrolPage } from '#tests/rigs/phone.ts';
import { jobsEnded } from '#tests/rigs/scheduled-tasks.ts';
import { expectRefusal, password, useService, verification } from '#tests/rigs/service.ts';
import { startGraph } from '#tests/sync/directories/stand-ins.ts';
import { addNurse, commandsOf, importDevices, listed, newWorkstation } from './rig.ts';

const rig = useService();

async function withDirectory(company) {
  const { connection, secret } = await startGraph([]);
  const { directoryId } = await company.call(directories.save, { name: 'AD', connection, secret });
  const job = {
    read: () => rig.runtime.read(company.caller),
    step: (work) => rig.runtime.write(company.caller, 'syncEnded', work),
  };
  const sync = async (...names) => {
    const computers = names.map((name) => ({
      ...{ externalId: name, name, dnsName: null, system: 'Windows 11 Pro', isEnabled: true },
    }));
    await syncWorkstations(job, directoryId, computers, true);
    await job.step(async ({ audit }) => audit({}));
  };
  return { directoryId, sync };
}

test('hundreds of computers from a first sync all become devices, each once', async () => {
  const company = await rig.newCompany();
  const { sync } = await withDirectory(company);
  const names = Array.from({ length: 300 }, (_, index) => `PC-${index}`);
  await sync(...names.slice(100));
  await sync(...names);
  await jobsEnded(rig.runtime);
  expect((await company.call(devices.list, { search: 'PC-' })).total).toBe(300);
});

test('a listed computer, its directory record and its station are one device', async () => {
  const company = await rig.newCompany();
  const { deviceId } = await company.call(devices.add, { deviceName: 'WARD 4', location: 'East' });
  const { directoryId, sync } = await withDirectory(company);
  await sync('Ward 4', 'LAB-01');
  await company.newStation();
  expect(await listed(company)).toMatchObject([
    { deviceName: 'LAB-01', platform: 'windows', sources: ['directory'] },
    { deviceId, location: 'East', sources: ['station', 'directory', 'listed'] },
  ]);
  const [lab] = await listed(company, { search: 'lab' });
  await expectRefusal(
    company.call(devices.add, { deviceName: 'lab-01.harbour.example' }),
    'deviceNameTaken',
  );
  await expectRefusal(
    company.call(devices.edit, { deviceId, deviceName: 'New' }),
    'deviceNameFixed',
  );
  await expectRefusal(company.call(devices.remove, { deviceId }), 'deviceIsStation');
  await expectRefusal(
    company.call(devices.remove, { deviceId: lab.deviceId }),
    'deviceWouldReturn',
  );

  await sync('Ward 4');
  expect(await listed(company, { search: 'lab' })).toMatchObject([{ isDisabledInDirectory: true }]);
  await company.call(directories.remove, { directoryId });
  expect(await listed(company)).toMatchObject([{ deviceId, sources: ['station', 'listed'] }]);
  const { rows } = await company.call(devices.provisioningLog);
  const done = rows.filter(({ outcome }) => outcome === 'success');
  expect(done.map(({ event }) => event).sort()).toEqual([
    'deviceAdded',
    'deviceAdded',
    'deviceLinked',
    'stationRegistered',
  ]);
});

test("a console that only claims a computer's name gives up its record to the approved one", async () => {
  const company = await rig.newCompany();
  const { deviceId } = await company.call(devices.add, { deviceName: 'Ward 4', isAutoLogin: true });
  await newWorkstation(rig, company, { isEmbedded: false });
  const real = await newWorkstation(rig, company, { isEmbedded: false });
  await real.setStatus('approved');
  expect(await company.call(devices.get, { deviceId })).toMatchObject({
    isAutoLogin: true,
    station: { status: 'approved', fingerprint: real.fingerprint },
  });
  expect(await listed(company)).toHaveLength(2);
});

test('deactivating a workstation ends its sessions, blocks its station and keeps people out', async () => {
  const company = await rig.newCompany();
  const [ward, nurse] = [await newWorkstation(rig, company), await addNurse(company)];
  const { deviceId } = ward;
  await expectRefusal(ward.register(devices.setStatus, { deviceId }), 'ownWorkstation');
  const session = await ward.tapIn(nurse);
  await ward.send('Status');

  const after = await company.call(devices.setStatus, { deviceId });
  expect(after).toMatchObject({ isActive: false, signedIn: [], station: { status: 'blocked' } });
  expect(await commandsOf(company, ward)).toMatchObject([{ state: 'cancelled' }]);
  await expectRefusal(session(sessions.operator), 'unauthorized');
  await expectRefusal(ward.signIn(nurse.userName), 'policyDenied');
  await expectRefusal(ward.send('Lock'), 'deviceUnreachable');
  expect((await ward.signIn('owner')).state).toBe('signedIn');

  await company.call(devices.setStatus, { deviceId, isActive: true });
  expect((await ward.signIn(nurse.userName)).state).toBe('signedIn');
  await expectRefusal(ward.tap(nurse.uid), 'stationNotApproved');
});

test('an enrolled phone is a device, and deactivating it takes away the factor', async () => {
  const company = await rig.newCompany();
  const { uniqueUserId } = await company.addPerson({ secrets: { password } });
  const enrol = async () =>
    enrolPage(rig, await company.call(phones.startEnrolment, { uniqueUserId, verification }));
  const { phoneId } = await enrol();
  await company.call(phones.remove, { uniqueUserId, phoneId, verification });
  expect(await listed(company)).toEqual([]);

  const phone = await enrol();
  const [{ deviceId, ...device }] = await listed(company, { search: 'okafor', view: 'phone' });
  expect(device).toMatchObject({ deviceName: 'Android phone', users: [{ uniqueUserId }] });
  const refused = (operation, input, error) =>
    expectRefusal(company.call(operation, { deviceId, ...input }), error);
  await refused(devices.remove, {}, 'phoneStillEnrolled');
  await refused(devices.saveUsers, { uniqueUserIdList: [] }, 'enrolledPhoneHasOwner');
  await refused(devices.edit, { isAutoLogin: true }, 'notAWorkstation');
  await refused(devices.setStatus, {}, 'verificationNeeded');
  expect(await phone.waiting()).toEqual([]);

  await company.call(devices.setStatus, { deviceId, verification });
  await expectRefusal(phone.waiting(), 'phoneRemoved');
  expect(await company.call(devices.counts)).toEqual({
    all: 1,
    workstation: 0,
    phone: 1,
    inactive: 1,
  });
  await company.call(devices.remove, { deviceId });
  expect(await listed(company)).toEqual([]);
});

const file = `Computer name,Type,OS,Serial,Group,Auto login,Users
ICU-01,Desktop,Windows 11,SN-1,ICU,yes,owner
iPhone,,iOS 18,SN-2,,,owner
iPhone,,iOS 18,SN-3,,,
icu-01.harbour.example,,,,,,
ICU-02,Toaster,,,,,
ICU-03,,,,Nowhere,,nobody
ICU-04,,,1.23E+11,,,
Pixel,Phone,,,ICU,,
,,,SN-9,,,`;

test('an import previews, refuses bad rows whole, and changes nothing the second time', async () => {
  const company = await rig.newCompany();
  const counts = { created: 3, updated: 0, unchanged: 0, refused: 6 };
  expect((await importDevices(company, file, true)).report.counts).toEqual(counts);
  expect(await listed(company)).toEqual([]);

  const { report } = await importDevices(company, file);
  expect(
    report.examples.filter(({ note }) => note).map(({ line, note }) => `${line} ${note}`),
  ).toEqual([
    '5 Line 2 is the same device.',
    '6 Toaster is not a kind of device. Write workstation or phone.',
    expect.stringMatching(/^7 .*Nobody has the user name nobody\.$/),
    expect.stringMatching(/^8 A spreadsheet has turned/),
    expect.stringMatching(/^9 Pixel is a phone/),
    '10 The device’s name is missing.',
  ]);
  expect((await company.call(desktopAccess.groups)).rows).toMatchObject([
    { groupName: 'ICU', workstations: 1 },
  ]);
  expect((await company.call(devices.autoLogin)).rows).toMatchObject([
    { deviceName: 'ICU-01', platform: 'windows', users: [{ userName: 'owner' }] },
  ]);

  await company.newStation();
  const exported = await exportFile(company.call, devices.list, 'xlsx');
  expect((await importDevices(company, exported)).report.counts).toMatchObject({ unchanged: 4 });
  const renamed = await importDevices(company, 'Name,Serial number\nICU-09,sn1');
  expect(renamed.report.counts).toMatchObject({ updated: 1 });
  await expectRefusal(
    company.call(devices.add, { deviceName: 'X', serial: 'sn 2' }),
    'deviceSerialTaken',
  );
  const { failure } = await importDevices(company, 'Serial,Location\nSN-5,East');
  expect(failure.message).toContain('names no column for the device’s name');
});
