import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    hostNameTaken: [409, 156],
    customHostTaken: [409, 157],
    customHostReserved: [409, 158],
    companyInactive: [403, 750],
    companyNeeded: [400, 306],
    companyNotFound: [404, 107],
  },
  events: {
    companyCreated: { type: 301, touches: [] },
    settingsChanged: {
      type: 302,
      touches: ['companies', 'badges', 'sessions', 'branding', 'passkeys', 'biometrics', 'factors'],
    },
  },
  permissions: {
    'settings.view': { position: 590 },
    'settings.edit': { position: 600 },
  },
  paths: {
    settings: '/dashboard/settings',
  },
  menu: {
    settings: { position: 320, id: 11, section: 'company', permission: 'settings.view' },
  },
  help: { settings: 'administration/settings.md#settings' },
} as const satisfies Definition;
