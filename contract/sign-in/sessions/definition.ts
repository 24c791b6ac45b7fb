import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['sessions'] as const;

export default {
  words: { en, es },
  errors: {
    sessionNotFound: [404, 107],
  },
  events: {
    signOut: { type: 310, touches },
    tokenReused: { type: 311, touches },
    sessionExpired: { type: 314, touches },
    sessionsEnded: { type: 315, touches },
    ownSessionsEnded: { type: 406, touches },
    sessionRevoked: { type: 408, touches },
  },
  paths: {
    account: '/dashboard/account',
  },
  menu: {
    account: { position: 430, id: 6, section: null },
  },
  help: { account: 'help-desk/desk.md#my-account' },
} as const satisfies Definition;
