import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    cameraMissing: [503, 418],
    cameraRefused: [503, 418],
    cameraBusy: [503, 418],
    cameraUnplugged: [503, 418],
    captureTimedOut: [503, 418],
    captureCrashed: [503, 418],
    fileCameraRefused: [403, 303],
  },
} as const satisfies Definition;
