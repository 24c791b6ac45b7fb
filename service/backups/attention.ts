import { auditEvents, paths } from '../../contract/core/index.ts';
import { countOf, days } from '../core/index.ts';
import type { AttentionSource } from '../dashboard/index.ts';
import { readSchedule } from './job.ts';

const restoreWarningDays = 7;

export const backupAttention: AttentionSource[] = [
  {
    kind: 'restored',
    permission: 'audit.view',
    link: paths.auditLog,
    count: ({ db, now }) =>
      countOf(
        db
          .selectFrom('auditRecords')
          .where('eventType', '=', auditEvents.backupRestored.type)
          .where('at', '>', now - days(restoreWarningDays)),
      ),
  },
  {
    kind: 'backupFailing',
    permission: 'installation.manage',
    link: `${paths.settings}?tab=backups`,
    count: async (context) => ((await readSchedule(context))?.lastFailure ? 1 : 0),
  },
];
