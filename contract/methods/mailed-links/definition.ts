import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    linkExpired: [410, 308],
    addressNotProven: [409, 346],
    alreadyActivated: [409, 111],
    nobodyToInvite: [422, 107],
    noResetByMail: [409, 346],
  },
  events: {
    linkSent: { type: 405, touches: ['messaging'] },
  },
} as const satisfies Definition;
