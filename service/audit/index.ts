export * from './export.ts';
export * from './handlers.ts';
export { matchingRecords, newestOf, pageOfRecords, type RecordFilter } from './records.ts';
