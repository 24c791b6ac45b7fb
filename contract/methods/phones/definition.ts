import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    phoneNotFound: [404, 107],
    phoneRemoved: [404, 107],
    phoneSignatureInvalid: [403, 120],
    phoneClockWrong: [400, 117],
    noPushPhone: [409, 120],
    tooManyDevices: [409, 311],
    enrolmentExpired: [410, 308],
    wrongNumber: [403, 307],
    pageOffline: [503, 108],
    phoneNeedsHttps: [409, 347],
    phoneCannotKeepKey: [409, 347],
  },
  events: {
    pushAnswered: { type: 401, touches: ['phones'] },
    phoneEnrolmentStarted: { type: 402, touches: ['phones'] },
    phoneLost: { type: 403, touches: ['phones', 'passkeys', 'factors', 'users', 'sessions'] },
  },
} as const satisfies Definition;
