import type { Feature } from '#service/feature';
import { sealedColumn } from './database/reseal.ts';

export const coreFeature: Feature = {
  tables: {
    migrations: 'none',
    dataKeys: 'none',
    rateCounts: 'none',
    revisions: 'none',
    tallies: 'counted',
    clockMarks: 'later',
    taskFailures: 'later',
    jobs: { rows: 'both', laterColumns: ['state', 'failure', 'sealedReport'] },
    auditRecords: 'either',
    auditHeads: 'later',
  },
  personalTables: ['auditRecords', 'auditHeads'],
  sealedColumns: [
    sealedColumn('jobs', 'sealedInput', ['id']),
    sealedColumn('jobs', 'sealedReport', ['id']),
  ],
};
