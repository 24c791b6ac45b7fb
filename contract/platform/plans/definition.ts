import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    subscriptionExpired: [402, 222],
    featureNotIncluded: [402, 700],
    usersLimitReached: [402, 701],
    adminsLimitReached: [402, 701],
  },
} as const satisfies Definition;
