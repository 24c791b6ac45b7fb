import { desktopAccess, stationMessages } from '#contract/sync/devices';
import { newWorkstation } from './rig.ts';

export const whoMayCall = {
  'needs no credential': 'agent.checkIn agent.fetch agent.report agent.lockFromPhone',
  '1 2 3 4 5 6 7 8 9 10': `workstation.here workstation.tapOut workstation.isOwnBadge
    stationMessages.answer`,
  '1 2 5 6 10': `devices.list devices.counts devices.autoLogin devices.get devices.users
    devices.provisioningLog desktopAccess.groups desktopAccess.rules deviceCommands.list
    intune.details attendance.report`,
  '1 2 5 10': `deviceCommands.send deviceCommands.cancel deviceCommands.download
    stationMessages.send stationMessages.list`,
  '1 2 10': `devices.add devices.edit devices.move devices.setStatus devices.remove
    devices.saveUsers devices.upload devices.startImport desktopAccess.saveGroup
    desktopAccess.deleteGroup desktopAccess.saveRule desktopAccess.deleteRule intune.save
    intune.remove intune.sync`,
};

export async function furnish(company, { mark, rig }) {
  const { call } = company;
  const { deviceId, send } = await newWorkstation(rig, company);
  const { workstationGroupId } = await call(desktopAccess.saveGroup, { groupName: mark });
  const workstationGroupIds = [workstationGroupId];
  const { accessRuleId } = await call(desktopAccess.saveRule, {
    name: mark,
    groupIds: [],
    workstationGroupIds,
  });
  const { commandId } = await send('Status');
  await call(stationMessages.send, { deviceId, text: mark });
  const [{ stationMessageId }] = (await call(stationMessages.list, { deviceId })).rows;
  return {
    ids: {
      ...{ deviceId, deviceIds: [deviceId], workstationGroupId, workstationGroupIds },
      ...{ accessRuleId, commandId, stationMessageId },
    },
    values: { groupName: 'New', identifier: '1EA68671', status: 0 },
    inputs: {
      'devices.add': { deviceName: 'New' },
      'deviceCommands.send': { commandType: 3 },
      'stationMessages.send': { deviceId, text: 'Hello' },
      // With no secret, nothing is connected to.
      'intune.save': { tenantId: 'tenant', clientId: 'client' },
    },
    tries: { 'stationMessages.send': { workstationGroupId: { with: { deviceId: undefined } } } },
  };
}
