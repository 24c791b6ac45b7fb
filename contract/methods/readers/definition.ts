import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  permissions: {
    'readers.configure': { position: 490, roles: ['userManager', 'helpDesk', 'epcsEnroller'] },
  },
  paths: {
    readers: '/dashboard/readers',
  },
  menu: {
    readers: { position: 60, id: 7, section: 'desk', permission: 'readers.configure' },
  },
  help: { readers: 'administration/readers.md' },
} as const satisfies Definition;
