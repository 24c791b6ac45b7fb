import type { Handler } from '#service/platform/core';
import { providerHandlers } from './provider-handlers.ts';
import { reportHandler } from './report.ts';
import { testHandler } from './send-test.ts';
import { templateHandlers } from './templates.ts';

export { deliverMessages } from './courier.ts';
export { tellOfFactorChange } from './factor-notices.ts';
export { dropOldMessages, forgetMessagesTo } from './message.ts';
export { demandProvider, hasProvider } from './provider.ts';
export { countUndelivered, messagingExports } from './report.ts';
export { mailOutsider, sendMessage } from './send.ts';

export const messagingHandlers: Handler[] = [
  ...providerHandlers,
  testHandler,
  ...templateHandlers,
  reportHandler,
];
export { sealedProviderSecrets } from './provider.ts';
