import { badgeAnswer, badgeFromHex } from '#contract/methods/badges';
import { groups } from '#contract/people/groups';
import { stations } from '#contract/people/stations';
import { sessions } from '#contract/sign-in/sessions';
import {
  commandTypes,
  desktopAccess,
  deviceCommands,
  devices,
  intune,
  workstation,
} from '#contract/sync/devices';
import { thisStation } from '../operator-session.ts';
import type { Gateway } from '../service/gateway.ts';
import type { Call, Member } from './call.ts';
import { demoOwner } from './hospital.ts';
import { simulatedTenant } from './simulated-entra.ts';

const wards = {
  'Critical care': { 'ICU-01': 'Bed 1', 'ICU-02': 'Bed 2', 'ICU-CART': 'Medication cart' },
  Pharmacy: { 'PHARM-01': 'Dispensary' },
};

/** Only this computer is a real station. Intune is left unsynced, so that there is a sync to run. */
export async function listDevices(call: Call, port: number): Promise<void> {
  await call(stations.register, thisStation());
  for (const { deviceId } of (await call(devices.list, { view: 'workstation' })).rows) {
    await call(devices.edit, { deviceId, isAutoLogin: true });
    await call(deviceCommands.send, { deviceId, commandType: commandTypes.Status });
  }

  for (const [groupName, computers] of Object.entries(wards)) {
    const { workstationGroupId } = await call(desktopAccess.saveGroup, { groupName });
    for (const [deviceName, place] of Object.entries(computers))
      await call(devices.add, {
        ...{ deviceName, workstationGroupId, location: `${place} (simulated)` },
        ...{ platform: 'windows', system: 'Windows 11', isAutoLogin: deviceName.startsWith('ICU') },
      });
    const staff = (await call(groups.list, { search: groupName })).rows;
    await call(desktopAccess.saveRule, {
      name: `${groupName} staff only`,
      groupIds: staff.map(({ groupId }) => groupId),
      workstationGroupIds: [workstationGroupId],
    });
  }
  await call(intune.save, { ...simulatedTenant(port), secret: 'simulated' });
}

/** So that the attendance report has a line. */
export async function tapInAndOut(gateway: Gateway, members: Member[]): Promise<void> {
  const { uid, login } =
    members.find(
      ({ person }) =>
        person.isInCast && !person.roleId && !person.prescribing && person !== demoOwner,
    ) ?? {};
  if (!uid || !login?.pin) return;
  const badge = badgeFromHex(uid);
  const tapped = await gateway.call(sessions.answer, {
    factor: 'badge',
    answer: badgeAnswer(badge),
  });
  if (tapped.state !== 'factorNeeded') return;
  const step = await gateway.call(sessions.answer, {
    flowId: tapped.flowId,
    factor: 'pin',
    answer: login.pin,
  });
  if (step.state === 'signedIn') await gateway.call(workstation.tapOut, badge, step.accessToken);
}
