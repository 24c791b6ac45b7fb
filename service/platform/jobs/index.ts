import type { Feature } from '#service/feature';
import { sealedFileParts } from './files.ts';
import { dropOldJobs } from './handlers.ts';

export * from './files.ts';
export * from './handlers.ts';

export const jobsFeature: Feature = {
  tables: { files: 'backup', fileParts: 'backup' },
  sealedColumns: [sealedFileParts],
  start: () => ({ scheduledTasks: { oldJobs: dropOldJobs } }),
};
