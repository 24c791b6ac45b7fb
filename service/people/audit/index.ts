import type { Feature } from '#service/feature';
import { auditExports } from './export.ts';
import { auditHandlers, verifyJob } from './handlers.ts';

export * from './export.ts';
export {
  matchingRecords,
  newestOf,
  newestOfEvents,
  pageOfRecords,
  presentRecord,
  type RecordFilter,
} from './records.ts';

export const auditFeature: Feature = {
  start: () => ({ handlers: auditHandlers, exports: auditExports, jobKinds: [verifyJob] }),
};
