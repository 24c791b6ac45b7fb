import type { PhoneRemover } from '#service/methods/phones';
import type { UserHook } from '#service/people/users';
import {
  type Chore,
  type Handler,
  type JobKind,
  type Reaction,
  type Reactions,
  type WriteContext,
} from '#service/platform/core';
import type { Exportable } from '#service/platform/exports';
import {
  adoptComputers,
  adoptPhones,
  adoptStations,
  dropOrphans,
  followApproval,
} from './adopt.ts';
import { attendanceExport, attendanceHandler } from './attendance.ts';
import { agentHandlers } from './commands/agent.ts';
import { settleOldCommands } from './commands/command.ts';
import { commandExport, commandHandlers } from './commands/handlers.ts';
import { remoteLockHandler } from './commands/remote-lock.ts';
import { workstationGroupHandlers } from './groups.ts';
import { listExports, listHandlers } from './handlers.ts';
import { deviceImportJobs } from './import.ts';
import { intuneHandlers } from './intune/handlers.ts';
import { intuneJob, syncIntuneWhenDue } from './intune/sync.ts';
import { dropOldStationMessages, messageHandlers } from './messages.ts';
import { ruleHandlers } from './rule-handlers.ts';
import { noteSignOut, noteTakeOver, noteTapIn, tapHandlers } from './taps.ts';

export { importDeviceFile } from './import.ts';
export { workstationsByPlatform } from './list.ts';
export { objectionHere, withDesktopAccess } from './rule.ts';

export const deviceHandlers = (removePhone: PhoneRemover): Handler[] => [
  ...listHandlers(removePhone),
  ...workstationGroupHandlers,
  ...ruleHandlers,
  ...commandHandlers,
  ...agentHandlers,
  remoteLockHandler,
  ...tapHandlers,
  attendanceHandler,
  ...messageHandlers,
  ...intuneHandlers,
];

export const deviceExports: Exportable[] = [...listExports, commandExport, attendanceExport];

export const deviceJobKinds: JobKind[] = [...deviceImportJobs.kinds, intuneJob];

/** For whatever came or went with no record to react to. */
const reconcile = async (context: WriteContext): Promise<void> => {
  await adoptStations(context);
  await adoptPhones(context);
  await adoptComputers(context);
  await dropOrphans(context);
};

export const deviceChores: Chore[] = [
  reconcile,
  settleOldCommands,
  dropOldStationMessages,
  syncIntuneWhenDue,
];

const followPhone: Reaction = async (context, { event, subject, detail }) => {
  if (!detail?.phoneId) return;
  await (event === 'factorSet' ? adoptPhones(context, subject?.id) : dropOrphans(context));
};

export const deviceReactions: Reactions = {
  stationRegistered: [adoptStations],
  stationChanged: [followApproval],
  factorSet: [followPhone],
  factorRemoved: [followPhone],
  syncEnded: [adoptComputers],
  directoryRemoved: [reconcile],
  signIn: [noteTapIn],
  signOut: [noteSignOut],
  lockedSessionEnded: [noteTakeOver],
};

export const leaveAllDevices: UserHook = async ({ db }, user) => {
  await db.deleteFrom('deviceUsers').where('userId', '=', user.id).execute();
  await db.deleteFrom('attendance').where('userId', '=', user.id).execute();
};
export { sealedIntuneSecrets } from './intune/connection.ts';
