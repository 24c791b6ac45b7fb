import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    realPeopleExist: [409, 117],
  },
  events: {
    sampleAdded: {
      type: 305,
      touches: ['users', 'groups', 'roles', 'sessions', 'phones', 'epcs', 'apiKeys'],
    },
  },
} as const satisfies Definition;
