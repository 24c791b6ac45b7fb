import { randomInt } from 'node:crypto';
import { stations } from '#contract/people/stations';
import { sessions } from '#contract/sign-in/sessions';
import { agent, commandTypes, deviceCommands, devices } from '#contract/sync/devices';
import { runTasksOf } from '#tests/rigs/scheduled-tasks.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { finished, uploadFile } from '#tests/rigs/files.ts';
import { password, pin } from '#tests/rigs/service.ts';

export const listed = async ({ call }, filter) => (await call(devices.list, filter)).rows;

export const commandsOf = async ({ call }, { deviceId }) =>
  (await call(deviceCommands.list, { deviceId })).rows;

/** A station, with the device that it is. */
export async function newWorkstation(rig, company, options) {
  // Of two that share a name, the elder counts.
  rig.clock.now += 1;
  const station = await company.newStation(options);
  const device = (await listed(company)).find(
    (one) => one.station?.fingerprint === station.fingerprint,
  );
  const { deviceId } = device;
  const sessionAfter = ({ accessToken }) => lightClientFor(rig.url, accessToken, station.sign);
  const signIn = (userName) =>
    station.call(sessions.signIn, { companyHostName: company.companyHostName, userName, password });
  return {
    ...station,
    deviceId,
    signIn,
    session: async (userName) => sessionAfter(await signIn(userName)),
    async tapIn({ uid }) {
      const { flowId } = await station.tap(uid);
      return sessionAfter(
        await station.call(sessions.answer, { flowId, factor: 'pin', answer: pin }),
      );
    },
    setStatus: (status) =>
      company.call(stations.setStatus, { stationId: station.stationId, status }),
    send: (name, call = company.call) =>
      call(deviceCommands.send, { deviceId, commandType: commandTypes[name] }),
    fetch: async () => (await station.call(agent.fetch)).rows,
  };
}

export async function addNurse(company, fields) {
  const uid = `1E${randomInt(0x100000, 0xffffff).toString(16).toUpperCase()}`;
  return { ...(await company.addPerson({ uid, secrets: { password, pin }, ...fields })), uid };
}

export async function importDevices({ call }, content, dryRun = false) {
  const fileId = await uploadFile(call, content, 'devices.csv');
  return finished(call, await call(devices.startImport, { fileId, dryRun }));
}

/** The hourly tasks, for one company. */
export async function runHourlyTasks({ runtime }, { caller }) {
  await runTasksOf(runtime, caller);
}
