import type { Definition } from './feature.ts';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    unexpected: [500, 100],
    invalidInput: [400, 117],
    malformedRequest: [400, 117],
    nulInRequest: [400, 117],
    requestTooLarge: [413, 117],
    unknownRoute: [404, 117],
    wrongHost: [403, 117],
    tooManyRequests: [429, 301],
    unauthorized: [401, 302],
    credentialMissing: [401, 302],
    forbidden: [403, 303],
    personNeeded: [403, 303],
    launcherOnly: [403, 303],
    databaseDamaged: [503, 320],
    databaseUnreachable: [503, 321],
    databaseTooNew: [503, 322],
    dataKeyMissing: [503, 323],
    dataKeyWrong: [503, 323],
    dataKeyMalformed: [503, 323],
    portBusy: [503, 325],
    addressNotAllowed: [422, 450],
    outsideUnreachable: [502, 451],
    outsideUntrusted: [502, 451],
    outsideTooSlow: [504, 451],
    outsideTooLarge: [502, 451],
    databaseAway: [503, 850],
    storageFull: [507, 851],
  },
  events: {
    accessRefused: { type: 304, touches: [] },
  },
  paths: {
    help: '/help',
    error: '/error',
  },
} as const satisfies Definition;
