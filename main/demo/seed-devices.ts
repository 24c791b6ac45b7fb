import { desktopAccess, devices, intune } from '../../contract/devices/index.ts';
import { groups } from '../../contract/groups/index.ts';
import { stations } from '../../contract/stations/index.ts';
import { thisStation } from '../operator-session.ts';
import type { Call } from './call.ts';
import { simulatedTenant } from './simulated-entra.ts';

const wards = {
  'Critical care': { 'ICU-01': 'Bed 1', 'ICU-02': 'Bed 2', 'ICU-CART': 'Medication cart' },
  Pharmacy: { 'PHARM-01': 'Dispensary' },
};

/** Only this computer is a real station. Intune is left unsynced, so that there is a sync to run. */
export async function listDevices(call: Call, port: number): Promise<void> {
  await call(stations.register, thisStation());
  for (const { deviceId } of (await call(devices.list, { view: 'workstation' })).rows)
    await call(devices.edit, { deviceId, location: 'This computer', isAutoLogin: true });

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
