import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    fileNotSaved: [500, 100],
    profileUnreadable: [503, 324],
    serviceCrashed: [503, 100],
    serviceUnreachable: [503, 108],
    serverUnreachable: [503, 108],
    certificateRefused: [503, 108],
    notLanyard: [502, 108],
    consoleTooOld: [426, 326],
    confirmationNeeded: [403, 309],
    databaseMissing: [503, 320],
    signOutNotDelivered: [503, 108],
    notAllowedNow: [403, 303],
    pairedCertificateChanged: [503, 856],
    serverIsManaged: [403, 857],
    embeddedNotAllowed: [403, 858],
  },
} as const satisfies Definition;
