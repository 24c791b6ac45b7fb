import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    passkeySignInFailed: [401, 103],
    passkeyNotFound: [404, 107],
    passkeyRefused: [403, 307],
    passkeyTaken: [409, 110],
    passkeyCancelled: [409, 347],
    passkeysNeedName: [409, 347],
    ceremonyExpired: [410, 308],
    browserNotOpened: [409, 347],
    publicAddressDiffers: [409, 347],
  },
  events: {
    passkeyPresented: { type: 404, touches: ['passkeys'] },
  },
} as const satisfies Definition;
