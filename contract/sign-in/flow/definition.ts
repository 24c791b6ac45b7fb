import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    passwordUnchanged: [422, 317],
    signInFailed: [401, 103],
    factorNotExpected: [400, 117],
    flowExpired: [410, 308],
    freshFactorNeeded: [403, 340],
    pinUnchanged: [422, 317],
    lastFactor: [409, 304],
  },
  events: {
    signIn: { type: 1, touches: ['sessions', 'recovery'] },
    identityConfirmed: { type: 2, touches: [] },
    passwordChanged: { type: 324, touches: ['factors', 'sessions'] },
  },
  paths: {
    changePassword: '/changepassword',
  },
} as const satisfies Definition;
