import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  logTopics: ['dashboard'],
  permissions: {
    'dashboard.view': {
      position: 10,
      needs: ['users.view'],
      roles: ['applicationManager', 'userManager', 'helpDesk', 'epcsEnroller'],
    },
  },
  paths: {
    dashboard: '/dashboard/home',
  },
  menu: {
    dashboard: { position: 10, id: 1, section: null, permission: 'dashboard.view' },
  },
  help: { dashboard: 'help-desk/people.md#the-dashboard-and-notifications' },
} as const satisfies Definition;
