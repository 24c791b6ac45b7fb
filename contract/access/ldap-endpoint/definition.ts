import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    bindNameUnfit: [400, 541],
  },
  events: {
    ldapEndpointSet: { type: 664, touches: ['ldapEndpoint'] },
  },
} as const satisfies Definition;
