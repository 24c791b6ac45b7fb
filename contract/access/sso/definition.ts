import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['sso'] as const;

export default {
  words: { en, es },
  errors: {
    signingKeyNotFound: [404, 107],
    signingKeyInUse: [409, 530],
    signingKeyWaiting: [409, 531],
    certificateExpired: [409, 532],
    signOnExpired: [410, 533],
    entityIdTaken: [409, 110],
    samlMetadataUnreadable: [422, 534],
    samlRequestUnreadable: [400, 535],
    samlRequestUnsigned: [403, 536],
    applicationUnknown: [404, 109],
    returnAddressUnknown: [403, 537],
    unsolicitedRefused: [403, 538],
    nameIdMissing: [409, 539],
    oidcRequestRefused: [400, 117],
  },
  events: {
    signingKeyMade: { type: 660, touches },
    signingKeyActivated: { type: 661, touches },
    signingKeyDeleted: { type: 662, touches },
    tokenRequested: { type: 663, touches: [] },
  },
  paths: {
    signingKeys: '/dashboard/certificates',
  },
  menu: {
    signingKeys: {
      position: 180,
      id: 46,
      section: 'access',
      permission: 'applications.view',
      planFeature: 'sso',
    },
  },
  help: { signingKeys: 'integration/sso.md#changing-a-key' },
} as const satisfies Definition;
