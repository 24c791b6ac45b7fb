import type { Feature } from '#service/feature';
import { phoneRemover } from '#service/methods/phones';
import type { UserHook } from '#service/people/users';
import { sealedColumn, type Reaction, type Reactions } from '#service/platform/core';
import {
  adoptComputers,
  adoptionJob,
  adoptPhones,
  adoptStations,
  dropOrphans,
  followApproval,
  reconcile,
} from './adopt.ts';
import { attendanceExport, attendanceHandler } from './attendance.ts';
import { agentHandlers } from './commands/agent.ts';
import { settleOldCommands } from './commands/command.ts';
import { commandExport, commandHandlers } from './commands/handlers.ts';
import { remoteLockHandler } from './commands/remote-lock.ts';
import { workstationGroupHandlers } from './groups.ts';
import { listExports, listHandlers } from './handlers.ts';
import { deviceImportJobs } from './import.ts';
import { sealedIntuneSecrets } from './intune/connection.ts';
import { intuneHandlers } from './intune/handlers.ts';
import { intuneJob, syncIntuneWhenDue } from './intune/sync.ts';
import { workstationsByPlatform } from './list.ts';
import { dropOldStationMessages, messageHandlers } from './messages.ts';
import { ruleHandlers } from './rule-handlers.ts';
import { noteSignOut, noteTakeOver, noteTapIn, tapHandlers } from './taps.ts';
import { sampleDevices } from './sample.ts';

export { importDeviceFile } from './import.ts';
export { objectionHere, withDesktopAccess } from './rule.ts';

const followPhone: Reaction = async (context, { event, subject, detail }) => {
  if (!detail?.phoneId) return;
  await (event === 'factorSet'
    ? adoptPhones(context, subject?.id)
    : dropOrphans(context, subject?.id));
};

export const deviceReactions: Reactions = {
  stationRegistered: [adoptStations],
  stationChanged: [followApproval],
  factorSet: [followPhone],
  factorRemoved: [followPhone],
  syncEnded: [adoptComputers],
  directoryRemoved: [adoptComputers, async (context) => void (await dropOrphans(context))],
  signIn: [noteTapIn],
  signOut: [noteSignOut],
  lockedSessionEnded: [noteTakeOver],
};

export const leaveAllDevices: UserHook = async ({ db }, user) => {
  await db.deleteFrom('deviceUsers').where('userId', '=', user.id).execute();
  await db.deleteFrom('attendance').where('userId', '=', user.id).execute();
};

export const devicesFeature: Feature = {
  tables: {
    devices: {
      rows: 'backup',
      laterColumns: ['isActive', 'stationId', 'workstationGroupId', 'isAutoLogin'],
      listed: { devices: ['isActive', 'workstationGroupId', 'isAutoLogin'] },
    },
    deviceUsers: 'both',
    deviceCommands: 'later',
    stationMessages: 'later',
    workstationGroups: 'backup',
    accessRules: { rows: 'later', listed: { rules: ['settings'] } },
    intuneConnections: 'later',
    attendance: { rows: 'later', keepsPeople: true },
  },
  personalTables: ['attendance', 'devices', 'deviceUsers'],
  sealedColumns: [
    sealedIntuneSecrets,
    sealedColumn('deviceCommands', 'sealedOutput', ['id']),
    sealedColumn('stationMessages', 'sealedText', ['id']),
  ],
  sample: sampleDevices,
  start: ({ rules }) => ({
    handlers: [
      ...listHandlers(phoneRemover(rules)),
      ...workstationGroupHandlers,
      ...ruleHandlers,
      ...commandHandlers,
      ...agentHandlers,
      remoteLockHandler,
      ...tapHandlers,
      attendanceHandler,
      ...messageHandlers,
      ...intuneHandlers,
    ],
    exports: [...listExports, commandExport, attendanceExport],
    serviceJobKinds: [...deviceImportJobs.kinds, intuneJob, adoptionJob],
    scheduledTasks: {
      devices: [reconcile, settleOldCommands, dropOldStationMessages, syncIntuneWhenDue],
    },
    endpoints: [workstationsByPlatform],
  }),
};
