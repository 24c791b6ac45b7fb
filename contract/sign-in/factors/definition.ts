import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    ownPassword: [409, 304],
    wrongAnswer: [403, 307],
    temporaryExpired: [403, 316],
    factorNotEnrolled: [403, 120],
    stillWaiting: [409, 341],
    promptDenied: [403, 102],
    promptExpired: [410, 342],
    codeUsed: [403, 343],
    resendTooSoon: [429, 344],
    tooManyPrompts: [429, 344],
    tooManyGuesses: [429, 301],
    secretExpired: [403, 316],
  },
  events: {
    enrolmentStarted: { type: 320, touches: [] },
    factorSet: {
      type: 321,
      touches: [
        'factors',
        'users',
        'sessions',
        'tokens',
        'phones',
        'passkeys',
        'recovery',
        'biometrics',
        'line',
        'epcs',
        'identityProviders',
      ],
    },
    factorRemoved: {
      type: 322,
      touches: [
        'badges',
        'factors',
        'users',
        'line',
        'tokens',
        'phones',
        'passkeys',
        'recovery',
        'biometrics',
        'epcs',
        'identityProviders',
      ],
    },
    passwordReset: { type: 323, touches: ['factors', 'users', 'sessions'] },
    promptSent: { type: 400, touches: ['phones'] },
  },
} as const satisfies Definition;
