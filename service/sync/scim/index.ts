import { paths } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { scimProtocol } from './in/routes.ts';
import { countLeaversScimTokens, tokenHandlers } from './in/tokens.ts';
import { countRefusedScimChanges, dropOldScimLog, logExports, logHandlers } from './log.ts';
import { provisioningWorker } from './out/worker.ts';
import { provisioningExport, provisioningHandlers } from './out/handlers.ts';
import { countFailingProvisioners, sealedProvisioningTokens } from './out/provisioner.ts';

export { createScimToken } from './in/tokens.ts';
export { forgetScimDocument } from './in/user-resource.ts';

export const scimFeature: Feature = {
  tables: {
    scimTokens: { rows: 'later', listed: { connections: ['revokedAt'] } },
    provisioners: 'later',
    provisioned: 'later',
    scimGroups: 'backup',
    scimUsers: { rows: 'backup', laterColumns: ['isRemoved'] },
    scimLog: 'later',
  },
  sealedColumns: [sealedProvisioningTokens],
  start: ({ rules, users }) => ({
    handlers: [...tokenHandlers, ...logHandlers, ...provisioningHandlers],
    protocols: [scimProtocol(users)],
    exports: [...logExports, provisioningExport],
    scheduledTasks: { oldScimLog: dropOldScimLog },
    workers: { provisioning: provisioningWorker(rules) },
    attention: [
      {
        position: 80,
        kind: 'scimRefused',
        permission: 'directories.view',
        link: `${paths.scim}?failures=1`,
        count: countRefusedScimChanges,
      },
      {
        position: 90,
        kind: 'leaversScimTokens',
        permission: 'directories.view',
        link: paths.scim,
        count: countLeaversScimTokens,
      },
      {
        position: 100,
        kind: 'provisioningFailing',
        permission: 'directories.view',
        link: `${paths.scim}?tab=out`,
        count: countFailingProvisioners,
      },
    ],
  }),
};
