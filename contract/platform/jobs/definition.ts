import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    fileNotFound: [404, 107],
    uploadIncomplete: [409, 332],
    jobNotFound: [404, 107],
    jobNoLongerAllowed: [403, 303],
    tooManyJobs: [429, 301],
  },
  events: {
    fileUploaded: { type: 380, touches: [] },
    jobCancelled: { type: 384, touches: [] },
  },
} as const satisfies Definition;
