import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    nothingToExport: [422, 107],
  },
  events: {
    tableExported: { type: 383, touches: [] },
  },
  permissions: {
    'reports.export': { position: 580, roles: ['userManager'] },
  },
} as const satisfies Definition;
