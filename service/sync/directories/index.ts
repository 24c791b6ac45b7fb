import { syncStatus } from '#contract/sync/directories';
import type { Courier, Handler, JobKind, ReadContext } from '#service/platform/core';
import type { FactorExtensions } from '#service/sign-in/factors';
import { accountHandlers } from './accounts.ts';
import { readDirectories } from './directory.ts';
import { directoryHandlers } from './handlers.ts';
import { lastSyncOf } from './present.ts';
import { syncHandlers } from './sync/handlers.ts';
import { startDueSyncs, syncJob } from './sync/job.ts';

export { withDirectoryChecks } from './accounts.ts';
export { Graph, type GraphSurroundings } from './connectors/graph.ts';
export { directoriesByRole, directoryAuthenticator, directoryFilling } from './directory.ts';
export { deactivateLeaversWith } from './sightings.ts';
export { directoryExports } from './sync/handlers.ts';

export function syncing(extensions: FactorExtensions): {
  kind: JobKind;
  courier: Courier;
  handlers: Handler[];
} {
  const kind = syncJob(extensions.users);
  return {
    kind,
    courier: startDueSyncs(kind),
    handlers: [...directoryHandlers(kind), ...syncHandlers(kind), ...accountHandlers(extensions)],
  };
}

/** Those whose last sync failed, was held, or may have left a leaver active. */
export async function countStalledDirectories(context: ReadContext): Promise<number> {
  const enabled = (await readDirectories(context)).filter(({ isEnabled }) => isEnabled);
  const last = await Promise.all(enabled.map(({ id }) => lastSyncOf(context, id)));
  return last.filter(
    (run) => run && (run.problem !== null || run.status > syncStatus.partiallySynced),
  ).length;
}
