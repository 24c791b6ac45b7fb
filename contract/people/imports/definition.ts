import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    rowRefused: [422, 117],
    mappingNeeded: [422, 333],
  },
  events: {
    importStarted: { type: 381, touches: [] },
    importEnded: {
      type: 382,
      touches: ['users', 'groups', 'roles', 'sessions', 'phones', 'epcs', 'apiKeys'],
    },
  },
  paths: {
    importUsers: '/dashboard/importusers',
  },
} as const satisfies Definition;
