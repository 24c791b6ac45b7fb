export * from './export.ts';
export * from './handlers.ts';
export { matchingRecords, newestOf, type RecordFilter } from './records.ts';
