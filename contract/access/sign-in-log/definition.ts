import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  logTopics: ['signInLog'],
  paths: {
    signInLog: '/dashboard/authenticationlog',
  },
  menu: {
    signInLog: { position: 270, id: 17, section: 'reports', permission: 'audit.view' },
  },
  help: { signInLog: 'administration/policies.md#the-authentication-log' },
} as const satisfies Definition;
