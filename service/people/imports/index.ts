import type { Feature } from '#service/feature';
import { importing } from './handlers.ts';
import { userExports } from './user-export.ts';

export * from './import-directly.ts';
export * from './user-export.ts';
export type { EntryResult, ListImport } from './list-import.ts';
export * from './list-import-directly.ts';
export * from './list-import-job.ts';

export const importsFeature: Feature = {
  start({ users }) {
    const { handlers, kinds } = importing(users);
    return { handlers, jobKinds: kinds, exports: userExports(users) };
  },
};
