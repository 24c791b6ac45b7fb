import type { Feature } from '#service/feature';
import { dropExpired, sealedColumn } from '#service/platform/core';
import { factorHandlers } from './handlers.ts';
import { passwordFactor, pinFactor, sealedHashes } from './known-secrets.ts';
import { dropOldPrompts } from './prompts.ts';

export * from './administrators.ts';
export * from './caller-check.ts';
export * from './factor.ts';
export * from './flows.ts';
export * from './handlers.ts';
export * from './known-secrets.ts';
export * from './prompts.ts';

export const factorsFeature: Feature = {
  tables: {
    flows: 'none',
    prompts: 'none',
    knownSecrets: { rows: 'later', listed: { secrets: ['setAt', 'temporaryUntil'] } },
  },
  personalTables: ['knownSecrets', 'flows', 'prompts'],
  sealedColumns: [sealedHashes, sealedColumn('prompts', 'sealedSecret', ['idHash'])],
  factors: { password: passwordFactor, pin: pinFactor },
  start: ({ factorExtensions }) => ({
    handlers: factorHandlers(factorExtensions),
    scheduledTasks: {
      oldSignIns: [dropOldPrompts, dropExpired('flows'), dropExpired('stationNonces')],
    },
  }),
};
