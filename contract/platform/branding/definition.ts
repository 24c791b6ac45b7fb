import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  events: {
    brandingChanged: { type: 307, touches: ['branding'] },
  },
  paths: {
    branding: '/dashboard/branding',
  },
  menu: {
    branding: {
      position: 340,
      id: 12,
      section: 'company',
      permission: 'settings.view',
      planFeature: 'branding',
    },
  },
  help: { branding: 'administration/settings.md#branding' },
} as const satisfies Definition;
