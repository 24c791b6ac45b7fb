import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

const touches = ['messaging'] as const;

export default {
  words: { en },
  errors: {
    noMailProvider: [409, 350],
    noSmsProvider: [409, 350],
    noCallProvider: [409, 350],
    noMailAddress: [409, 351],
    noMobileNumber: [409, 351],
    tooManyMessages: [429, 352],
    tooManyCompanyMessages: [429, 353],
  },
  events: {
    providerChanged: { type: 430, touches: ['messaging', 'factors'] },
    providerRemoved: { type: 431, touches: ['messaging', 'factors'] },
    providerTested: { type: 432, touches },
    templateChanged: { type: 433, touches },
    templateReset: { type: 434, touches },
    messageUndelivered: { type: 435, touches },
  },
  paths: {
    communications: '/dashboard/communicationreport',
    messaging: '/dashboard/messaging',
  },
  menu: {
    communications: { position: 290, id: 18, section: 'reports', permission: 'audit.view' },
    messaging: { position: 330, id: 19, section: 'company', permission: 'settings.view' },
  },
  help: {
    communications: 'administration/messages.md#delivery',
    messaging: 'administration/messages.md',
  },
} as const satisfies Definition;
