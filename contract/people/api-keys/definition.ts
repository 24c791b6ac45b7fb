import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

export default {
  words: { en },
  errors: {
    apiKeyStopped: [401, 302],
    keyAboveYours: [403, 303],
    apiKeyNotFound: [404, 107],
    apiKeyRevoked: [409, 104],
  },
  events: {
    apiKeyCreated: { type: 303, touches: ['apiKeys', 'roles'] },
    apiKeyRevoked: { type: 306, touches: ['apiKeys', 'roles'] },
    apiKeyTakenOver: { type: 309, touches: ['apiKeys'] },
  },
  permissions: {
    'apiKeys.view': { position: 350 },
    'apiKeys.add': { position: 360, needs: ['administrators.manage'] },
    'apiKeys.delete': { position: 370 },
  },
  paths: {
    apiKeys: '/dashboard/apikeys',
  },
  menu: {
    apiKeys: { position: 310, id: 10, section: 'company', permission: 'apiKeys.view' },
  },
  help: { apiKeys: 'help-desk/people.md#api-keys' },
} as const satisfies Definition;
