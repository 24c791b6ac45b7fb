export * from './export.ts';
export * from './handlers.ts';
export {
  matchingRecords,
  newestOf,
  pageOfRecords,
  presentRecord,
  type RecordFilter,
} from './records.ts';
