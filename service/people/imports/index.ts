export * from './handlers.ts';
export * from './import-directly.ts';
export * from './user-export.ts';
export type { EntryResult, ListImport } from './list-import.ts';
export * from './list-import-directly.ts';
export * from './list-import-job.ts';
