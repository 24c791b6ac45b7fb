import { paths } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { sealedColumn } from '#service/platform/core';
import { deliverMessages } from './worker.ts';
import { dropOldMessages } from './message.ts';
import { providerHandlers } from './provider-handlers.ts';
import { sealedProviderSecrets } from './provider.ts';
import { countUndelivered, messagingExports, reportHandler } from './report.ts';
import { testHandler } from './send-test.ts';
import { templateHandlers } from './templates.ts';

export { deliverMessages } from './worker.ts';
export { tellOfFactorChange } from './factor-notices.ts';
export { dropOldMessages, forgetMessagesTo } from './message.ts';
export { demandProvider, hasProvider } from './provider.ts';
export { mailOutsider, sendMessage } from './send.ts';

export const messagingFeature: Feature = {
  tables: { mailTemplates: 'backup', messageProviders: 'later', messages: 'later' },
  personalTables: ['messages'],
  sealedColumns: [sealedProviderSecrets, sealedColumn('messages', 'sealedContent', ['id'])],
  start: () => ({
    handlers: [...providerHandlers, testHandler, ...templateHandlers, reportHandler],
    exports: messagingExports,
    scheduledTasks: { oldMessages: dropOldMessages },
    workers: { messages: deliverMessages },
    attention: [
      {
        position: 60,
        kind: 'undelivered',
        permission: 'audit.view',
        link: `${paths.communications}?state=failed`,
        count: countUndelivered,
      },
    ],
  }),
};
