import type { Feature } from '#service/feature';
import { importing } from './handlers.ts';
import { userExports } from './user-export.ts';

export * from './import-directly.ts';
export * from './import-jobs.ts';
export { wholeFile, type EntryResult, type ImportKind, type ImportRun } from './importer.ts';
export * from './user-export.ts';
export { userImport } from './user-import.ts';

export const importsFeature: Feature = {
  start({ users }) {
    const { handlers, kinds } = importing(users);
    return { handlers, jobKinds: kinds, exports: userExports(users) };
  },
};
