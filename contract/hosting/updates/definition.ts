import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    updatesOff: [409, 830],
    updatesManaged: [409, 831],
    updateFeedUnreachable: [502, 832],
    updateFeedEmpty: [502, 833],
    updateNotDownloaded: [502, 834],
    updateDamaged: [502, 835],
    updateWronglySigned: [502, 836],
    updateNotReady: [409, 837],
    updateNotInstalled: [500, 838],
  },
  paths: {
    about: '/dashboard/about',
  },
} as const satisfies Definition;
