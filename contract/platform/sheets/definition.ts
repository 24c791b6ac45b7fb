import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    fileUnreadable: [422, 330],
    fileTooLarge: [413, 331],
  },
} as const satisfies Definition;
