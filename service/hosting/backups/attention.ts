import { lastRestorePath } from '#contract/hosting/backups';
import { paths } from '#contract/platform/core';
import { readCompany, runsInstallation } from '#service/platform/companies';
import {
  type AttentionSource,
  countOf,
  days,
  type DatabaseLocation,
  type ReadContext,
} from '#service/platform/core';
import { isStale, readSchedule, staysOnDisk, type Schedule } from './schedule.ts';

const restoreShownFor = days(7);

const isUnreviewed = async (context: ReadContext): Promise<boolean> =>
  (await readCompany(context)).unreviewedSince !== null;

function ofSchedule(
  kind: string,
  applies: (context: ReadContext, schedule: Schedule) => boolean | Promise<boolean>,
): AttentionSource {
  return {
    position: 35,
    kind,
    permission: 'installation.manage',
    link: `${paths.settings}?tab=backups`,
    count: async (context) =>
      Number(
        (await runsInstallation(context)) && (await applies(context, await readSchedule(context))),
      ),
  };
}

export const backupAttention = (location: DatabaseLocation): AttentionSource[] => [
  {
    position: 30,
    kind: 'restoreUnreviewed',
    permission: 'audit.view',
    link: lastRestorePath,
    count: async (context) => Number(await isUnreviewed(context)),
  },
  {
    position: 31,
    kind: 'restored',
    permission: 'audit.view',
    link: lastRestorePath,
    count: async (context) =>
      (await isUnreviewed(context))
        ? 0
        : countOf(
            context.db
              .selectFrom('lastRestores')
              .where('restoredAt', '>', context.now - restoreShownFor),
          ),
  },
  ofSchedule('backupFailing', (_, { lastFailure }) => lastFailure !== null),
  ofSchedule('backupStale', isStale),
  ofSchedule('recoveryPhrase', (_, { phrase }) => phrase === 'new'),
  ofSchedule('backupOnDisk', (context, schedule) => staysOnDisk(context, location, schedule)),
];
