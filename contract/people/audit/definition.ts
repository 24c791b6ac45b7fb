import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    recordNotFound: [404, 107],
  },
  events: {
    auditVerified: { type: 308, touches: [] },
  },
  logTopics: ['audit'],
  permissions: {
    'audit.view': { position: 570, roles: ['helpDesk'] },
  },
  paths: {
    auditLog: '/dashboard/auditlog',
  },
  menu: {
    auditLog: { position: 300, id: 9, section: 'reports', permission: 'audit.view' },
  },
  help: { auditLog: 'help-desk/people.md#the-audit-log' },
} as const satisfies Definition;
