import type { Feature } from '#service/feature';
import { sealedColumn } from '#service/platform/core';
import { assignmentHandlers } from './assignment.ts';
import { hardwareTokenFactor, yubiKeyFactor } from './factor.ts';
import { importHandlers, tokenJobKinds } from './import.ts';
import { listHandlers, tokenExports } from './list.ts';
import { stockHandlers } from './stock.ts';
import { sampleTokens } from './sample.ts';

export { hardwareTokenFactor } from './factor.ts';
export { importTokenFile } from './import.ts';
export { stockedMakes } from './list.ts';

export const hardwareTokensFeature: Feature = {
  tables: {
    hardwareTokens: { rows: 'later', listed: { factors: ['userId', 'state'], codes: ['counter'] } },
  },
  personalTables: ['hardwareTokens'],
  sealedColumns: [sealedColumn('hardwareTokens', 'sealedSecret', ['id'])],
  factors: { hardwareToken: hardwareTokenFactor, yubiKey: yubiKeyFactor },
  sample: sampleTokens,
  start: ({ factorExtensions }) => ({
    handlers: [
      ...listHandlers,
      ...stockHandlers,
      ...assignmentHandlers(factorExtensions),
      ...importHandlers,
    ],
    exports: tokenExports,
    jobKinds: tokenJobKinds,
  }),
};
