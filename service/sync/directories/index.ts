import { paths } from '#contract/platform/core';
import { syncStatus } from '#contract/sync/directories';
import type { Feature } from '#service/feature';
import { sealedColumn, type ReadContext } from '#service/platform/core';
import { accountHandlers } from './accounts.ts';
import { directoriesByRole, directoryAuthenticator, readDirectories } from './directory.ts';
import { directoryHandlers } from './handlers.ts';
import { lastSyncOf } from './present.ts';
import { directoryExports, syncHandlers } from './sync/handlers.ts';
import { startDueSyncs, syncJob } from './sync/job.ts';

export { withDirectoryChecks } from './accounts.ts';
export { Graph, type GraphSurroundings } from './connectors/graph.ts';
export { directoryFilling } from './directory.ts';
export { deactivateLeaversWith } from './sightings.ts';

/** Those whose last sync failed, was held, or may have left a leaver active. */
async function countStalledDirectories(context: ReadContext): Promise<number> {
  const enabled = (await readDirectories(context)).filter(({ isEnabled }) => isEnabled);
  const last = await Promise.all(enabled.map(({ id }) => lastSyncOf(context, id)));
  return last.filter(
    (run) => run && (run.problem !== null || run.status > syncStatus.partiallySynced),
  ).length;
}

export const directoriesFeature: Feature = {
  tables: {
    workstations: 'backup',
    directories: 'later',
    directoryLinks: 'backup',
    directoryGroups: 'backup',
    directoryMemos: 'backup',
    directoryRuns: {
      rows: 'both',
      laterColumns: ['status', 'endedAt', 'summary', 'sealedDetails'],
    },
  },
  sealedColumns: [
    sealedColumn('directories', 'sealedSecret', ['id']),
    sealedColumn('directoryMemos', 'sealedMemo', ['directoryId']),
    sealedColumn('directoryRuns', 'sealedDetails', ['id']),
  ],
  roleHolders: [directoriesByRole],
  start({ users, factorExtensions }) {
    const kind = syncJob(users);
    return {
      handlers: [
        ...directoryHandlers(kind),
        ...syncHandlers(kind),
        ...accountHandlers(factorExtensions),
      ],
      authenticators: [directoryAuthenticator],
      exports: directoryExports,
      jobKinds: [kind],
      workers: { syncs: startDueSyncs(kind) },
      attention: [
        {
          position: 70,
          kind: 'stalledDirectories',
          permission: 'directories.sync',
          link: paths.directories,
          count: countStalledDirectories,
        },
      ],
    };
  },
};
