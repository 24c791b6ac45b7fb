// What the command may use of the service.
import { factors, userExtensions } from './compose/index.ts';
import type { Caller, Runtime } from './core/index.ts';
import { confirmAsHost as confirmWith } from './epcs/index.ts';
import { importDirectly, type DirectImport } from './imports/index.ts';

export { createApiKey } from './api-keys/index.ts';
export { findCompanyId } from './companies/index.ts';
export {
  commandActor,
  verifyChain,
  type Caller,
  type ChainVerdict,
  type FileSource,
} from './core/index.ts';
export { importDeviceFile } from './devices/index.ts';
export { importPrescriberFile } from './epcs/index.ts';
export { refuseIfWeakPassword } from './factors/index.ts';
export * from './open.ts';
export { rescueOwner } from './recovery/index.ts';
export * from './safekeeping.ts';
export { addSampleData } from './sample/index.ts';
export { createScimToken } from './scim/index.ts';
export { createCompany } from './setup/index.ts';
export { importTokenFile } from './tokens/index.ts';
export type { DirectImport };

export function importUserFile(
  runtime: Runtime,
  caller: Caller,
  run: Omit<Parameters<typeof importDirectly>[2], 'extensions'>,
): Promise<DirectImport> {
  return importDirectly(runtime, caller, { ...run, extensions: userExtensions });
}

export const confirmAsHost = (
  runtime: Runtime,
  caller: Caller,
  what: Parameters<typeof confirmWith>[3],
): Promise<unknown> => confirmWith(factors, runtime, caller, what);
