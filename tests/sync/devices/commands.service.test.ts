import { expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { launcher } from '#contract/access/launcher';
import { phones } from '#contract/methods/phones';
import { roleIds } from '#contract/people/roles';
import { stations } from '#contract/people/stations';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import {
  agent,
  commandTypes,
  desktopAccess,
  deviceCommands,
  devices,
  stationMessages,
  workstation,
} from '#contract/sync/devices';
import { newBrowser } from '#tests/access/sso/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { download } from '#tests/rigs/files.ts';
import { enrolPage } from '#tests/rigs/phone.ts';
import { day, expectRefusal, minute, useService, verification } from '#tests/rigs/service.ts';
import { addNurse, commandsOf, runHourlyTasks, newWorkstation } from './rig.ts';

const rig = useService();

async function newWard() {
  const company = await rig.newCompany();
  return { company, call: company.call, ward: await newWorkstation(rig, company) };
}

test('all eight commands are queued, delivered once and in order, and reported on', async () => {
  const { company, call, ward } = await newWard();
  expect(await ward.call(agent.checkIn)).toEqual({ hasCommands: false });
  for (const name of [...Object.keys(commandTypes), 'Lock']) await ward.send(name);
  expect(await ward.call(agent.checkIn)).toEqual({ hasCommands: true });
  expect((await call(devices.get, { deviceId: ward.deviceId })).isOnline).toBe(true);

  const fetched = await ward.fetch();
  expect(fetched.map(({ commandType }) => commandType)).toEqual([0, 2, 3, 4, 5, 6, 7, 1]);
  expect(await ward.fetch()).toEqual([]);
  const report = ({ commandId }, state) =>
    ward.call(agent.report, { commandId, state, result: state });
  for (const command of fetched) await report(command, 'done');
  await report(fetched[0], 'failed');
  await expectRefusal(report(fetched[1], 'failed'), 'commandSettled');
  expect((await commandsOf(company, ward)).map(({ state }) => state).join()).toBe(
    'done,done,done,done,done,done,done,cancelled,failed',
  );
  expect((await company.log({ event: 'commandReported', outcome: 'success' }))[0]).toMatchObject({
    actorName: 'Ward 4',
    detail: { command: 'Offline', status: 'failed' },
  });
});

test('a command expires unfetched or unanswered, can be cancelled, and goes after 30 days', async () => {
  const { company, call, ward } = await newWard();
  await ward.send('Status');
  await ward.fetch();
  await ward.send('Restart');
  const { commandId } = await ward.send('Lock');
  await call(deviceCommands.cancel, { commandId });
  await expectRefusal(call(deviceCommands.cancel, { commandId }), 'commandSettled');

  rig.clock.now += 10 * minute;
  expect(await ward.fetch()).toEqual([]);
  const states = (await commandsOf(company, ward)).map(({ state }) => state);
  expect(states).toEqual(['cancelled', 'expired', 'unanswered']);
  await runHourlyTasks(rig, company);
  rig.clock.now += 30 * day;
  await runHourlyTasks(rig, company);
  expect(await company.log({ event: 'commandExpired' })).toHaveLength(2);
  expect(await commandsOf(company, ward)).toEqual([]);
});

test("commands count only with the approved station's own fresh signature, used once", async () => {
  const { company, ward } = await newWard();
  const other = await newWorkstation(rig, company);
  const { commandId } = await ward.send('Lock');
  await expectRefusal(company.call(agent.fetch), 'stationProofInvalid');
  expect(await other.fetch()).toEqual([]);

  let signed;
  const replaying = lightClientFor(
    rig.url,
    undefined,
    (request) => (signed ??= ward.sign(request)),
  );
  expect((await replaying(agent.fetch)).rows).toHaveLength(1);
  await expectRefusal(replaying(agent.fetch), 'stationProofInvalid');
  const report = { commandId, state: 'done', result: '' };
  await expectRefusal(other.call(agent.report, report), 'commandNotFound');

  await other.send('Status');
  await other.setStatus('blocked');
  expect(await other.call(agent.checkIn)).toEqual({ hasCommands: false });
  await expectRefusal(other.fetch(), 'stationNotApproved');
  await expectRefusal(other.send('Lock'), 'deviceUnreachable');
});

test("a station that takes over a blocked one's record does not get its commands", async () => {
  const { company, ward } = await newWard();
  const reinstalled = await newWorkstation(rig, company);
  await ward.send('Shutdown');
  await ward.setStatus('blocked');
  expect(await reinstalled.fetch()).toEqual([]);
  await ward.send('Status');
  expect(await reinstalled.fetch()).toHaveLength(1);
});

test('a console obeys only the company that first signed in at it', async () => {
  const { ward } = await newWard();
  rig.clock.now += 1;
  const later = await rig.newCompany();
  const visitor = lightClientFor(rig.url, (await later.signIn('owner')).accessToken, ward.sign);
  await visitor(stations.register, { name: 'Taken' });
  const [{ deviceId }] = (await later.call(devices.list)).rows;
  await later.call(deviceCommands.send, { deviceId, commandType: commandTypes.CollectLogs });
  expect(await ward.fetch()).toEqual([]);
});

test('the help desk collects logs and downloads them, on the record, and cannot restart', async () => {
  rig.clock.now = Date.parse('2032-03-05T17:30:00-08:00');
  const { company, ward } = await newWard();
  await company.call(companies.saveCompany, { timeZone: 'America/Los_Angeles' });
  const helpDesk = await company.as(roleIds.helpDesk);
  await expectRefusal(ward.send('Restart', helpDesk), 'forbidden');
  const { commandId } = await ward.send('CollectLogs', helpDesk);
  await expectRefusal(helpDesk(deviceCommands.download, { commandId }), 'commandFileNotFound');
  await ward.fetch();
  const output = 'Zoë’s reader\n'.repeat(70_000);
  await ward.call(agent.report, { commandId, state: 'done', result: '', output });

  expect((await helpDesk(deviceCommands.list, { onlyWithOutput: true })).total).toBe(1);
  const file = await helpDesk(deviceCommands.download, { commandId });
  expect(file.fileName).toBe('Ward-4-logs-2032-03-05.txt');
  expect(String(await download(helpDesk, file)) === output).toBe(true);
  expect(await company.log({ event: 'deviceLogsDownloaded', outcome: 'success' })).toHaveLength(1);
});

test("a phone locks its person's consoles, and ends the session at one that is not listening", async () => {
  const { company, call, ward } = await newWard();
  const [silent, unused] = [await newWorkstation(rig, company), await newWorkstation(rig, company)];
  const nurse = await addNurse(company);
  const [atWard, atSilent] = [await ward.tapIn(nurse), await silent.tapIn(nurse)];
  const { uniqueUserId } = nurse;
  const phone = await enrolPage(
    rig,
    await call(phones.startEnrolment, { uniqueUserId, verification }),
  );
  for (const station of [ward, unused]) await station.call(agent.checkIn);

  const request = phone.lockRequest();
  const lock = (input) => rig.anyone(agent.lockFromPhone, input);
  await expectRefusal(lock({ ...request, time: request.time + 1 }), 'phoneSignatureInvalid');
  await expectRefusal(lock(phone.lockRequest(rig.clock.now - 6 * minute)), 'phoneClockWrong');
  expect(await lock(request)).toEqual({ locking: ['Ward 4'], signedOut: ['Ward 4'] });
  await expectRefusal(lock(request), 'remoteLockUsed');
  expect(await ward.fetch()).toMatchObject([{ commandType: commandTypes.Lock }]);
  expect(await unused.fetch()).toEqual([]);
  expect((await atWard(sessions.operator)).user.uniqueUserId).toBe(uniqueUserId);
  await expectRefusal(atSilent(sessions.operator), 'unauthorized');
});

test('a message reaches only its station, can be answered, expires, and stays out of the log', async () => {
  const { company, call, ward } = await newWard();
  const [desk, nurse] = [await newWorkstation(rig, company), await addNurse(company)];
  const [atWard, atDesk] = [await ward.tapIn(nurse), await desk.session('owner')];
  const waitingFor = async (session) => (await session(workstation.here)).messages;
  const text = '<b>Mr Bell</b> is on his way';
  await atDesk(stationMessages.send, { deviceId: ward.deviceId, text });
  expect(await waitingFor(atDesk)).toEqual([]);
  expect(await waitingFor(await company.session(nurse.userName))).toEqual([]);

  const [{ stationMessageId, ...received }] = await waitingFor(atWard);
  expect(received).toMatchObject({ text, sender: 'Grace Okoro (owner)' });
  await expectRefusal(
    atDesk(stationMessages.answer, { stationMessageId }),
    'stationMessageNotFound',
  );
  await atWard(stationMessages.answer, { stationMessageId, text: 'Thanks' });
  expect(await waitingFor(atWard)).toEqual([]);
  expect(await waitingFor(atDesk)).toMatchObject([{ text: 'Thanks' }]);
  expect(JSON.stringify(await company.log())).not.toContain('Bell');

  const { workstationGroupId } = await call(desktopAccess.saveGroup, { groupName: 'ICU' });
  const toGroup = () => call(stationMessages.send, { workstationGroupId, text });
  await expectRefusal(toGroup(), 'nobodyToMessage');
  await expectRefusal(call(stationMessages.send, { text }), 'invalidInput');
  await call(devices.move, { deviceIds: [ward.deviceId, desk.deviceId], workstationGroupId });
  expect(await toGroup()).toEqual({ sent: 2 });
  rig.clock.now += day / 2;
  expect(await waitingFor(await ward.tapIn(nurse))).toEqual([]);
});

test("a Lock ends the browser's single sign-on, and leaves the console's session", async () => {
  const { company, ward } = await newWard();
  const session = await ward.session('owner');
  const homeUrl = 'https://mail.example/';
  const settings = { kind: 'oidc', redirectUris: [homeUrl], homeUrl };
  const { applicationId } = await session(applications.add, {
    name: 'Mail',
    settings,
    isForEveryone: true,
  });
  const { url } = await session(launcher.address, { applicationId });
  await (await newBrowser(rig).open(url)).ask();
  const { db } = rig.runtime.read(company.caller);
  const inBrowsers = () =>
    db.selectFrom('sessions').select('id').where('isHosted', '=', 1).execute();

  for (const [name, left] of [
    ['Status', 1],
    ['Lock', 0],
  ]) {
    await ward.send(name);
    const [{ commandId }] = await ward.fetch();
    await ward.call(agent.report, { commandId, state: 'done', result: 'Done' });
    expect(await inBrowsers()).toHaveLength(left);
  }
  expect((await company.log())[0].detail.signOns).toBe(1);
  expect((await session(sessions.operator)).user.userName).toBe('owner');
});
