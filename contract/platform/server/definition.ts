import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    metricsNotAllowed: [403, 852],
    notADesk: [409, 853],
    sharingFromAfar: [409, 855],
    clockMovedAgain: [409, 854],
  },
  events: {
    sharingSet: { type: 950, touches: ['server'] },
    clockConfirmed: { type: 951, touches: ['server'] },
  },
  permissions: {
    'installation.manage': { position: 640 },
  },
  paths: {
    server: '/dashboard/servermanagement',
  },
  menu: {
    server: { position: 350, id: 51, section: 'company', permission: 'installation.manage' },
  },
  help: { server: 'operations/deployment.md#watching-it' },
} as const satisfies Definition;
