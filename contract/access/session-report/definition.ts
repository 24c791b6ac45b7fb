import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  logTopics: ['sessionReport'],
  permissions: {
    'sessions.view': { position: 110, needs: ['users.view'], roles: ['userManager', 'helpDesk'] },
  },
  paths: {
    sessionReport: '/dashboard/sessionreport',
  },
  menu: {
    sessionReport: { position: 210, id: 47, section: 'access', permission: 'sessions.view' },
  },
  help: { sessionReport: 'integration/sso.md#sessions' },
} as const satisfies Definition;
