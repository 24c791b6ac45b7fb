export * from './export-job.ts';
export * from './table.ts';
