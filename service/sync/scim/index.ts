import type { Handler } from '#service/platform/core';
import { tokenHandlers } from './in/tokens.ts';
import { logExports, logHandlers } from './log.ts';
import { provisioningExport, provisioningHandlers } from './out/handlers.ts';

export { scimProtocol } from './in/routes.ts';
export { countLeaversScimTokens, createScimToken } from './in/tokens.ts';
export { forgetScimDocument } from './in/user-resource.ts';
export { countRefusedScimChanges, dropOldScimLog } from './log.ts';
export { provisioningCourier } from './out/courier.ts';
export { countFailingProvisioners } from './out/provisioner.ts';

export const scimHandlers: Handler[] = [...tokenHandlers, ...logHandlers, ...provisioningHandlers];

export const scimExports = [...logExports, provisioningExport];
export { sealedProvisioningTokens } from './out/provisioner.ts';
