import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    alreadySetUp: [409, 111],
    notSetUp: [409, 305],
  },
} as const satisfies Definition;
