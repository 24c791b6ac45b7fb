import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    policyDenied: [403, 115],
    firstFactorNotAllowed: [403, 105],
    portalDisabled: [403, 120],
    enrolmentDisabled: [403, 303],
    enrolmentNotHere: [403, 303],
    enrolmentNeedsCode: [403, 303],
    mailNotEnough: [403, 105],
    secondFactorMissing: [401, 540],
  },
} as const satisfies Definition;
