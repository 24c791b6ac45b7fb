// What the command may use of the service.
import { factors, samplers, userExtensions } from './compose/index.ts';
import type { Caller, Runtime } from './platform/core/index.ts';
import { confirmAsHost as confirmWith } from './epcs/index.ts';
import { recoveryPhraseOf } from './hosting/backups/index.ts';
import { createCompany as createCompanyWith } from './sign-in/setup/index.ts';
import { directImporter, userImport } from './people/imports/index.ts';
import { addSampleData as addSampleWith } from './people/sample/index.ts';

export { createApiKey } from './people/api-keys/index.ts';
export { findCompanyId } from './platform/companies/index.ts';
export {
  commandActor,
  verifyChain,
  type Caller,
  type ChainVerdict,
  type FileSource,
  type Runtime,
} from './platform/core/index.ts';
export { importDeviceFile } from './sync/devices/index.ts';
export { importPrescriberFile } from './epcs/index.ts';
export { refuseIfWeakPassword } from './sign-in/factors/index.ts';
export * from './open.ts';
export { rescueOwner } from './methods/recovery/index.ts';
export * from './maintenance.ts';
export { createScimToken } from './sync/scim/index.ts';
export { importTokenFile } from './methods/hardware-tokens/index.ts';
export type { Findings, ImportRun } from './people/imports/index.ts';

export const createCompany = createCompanyWith.bind(null, recoveryPhraseOf);

export const addSampleData = addSampleWith.bind(null, samplers);

export const importUserFile = directImporter(userImport(userExtensions));

export const confirmAsHost = (
  runtime: Runtime,
  caller: Caller,
  what: Parameters<typeof confirmWith>[3],
): Promise<unknown> => confirmWith(factors, runtime, caller, what);
