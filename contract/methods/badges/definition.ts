import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['badges', 'factors', 'users', 'line'] as const;
const roles = ['userManager', 'helpDesk', 'epcsEnroller'] as const;

export default {
  words: { en, es },
  errors: {
    badgeSignInFailed: [401, 103],
    badgeRandom: [422, 310],
    badgeAssigned: [409, 125],
    badgeReportedLost: [409, 125],
    badgeAlreadyTheirs: [409, 110],
    badgeLimit: [409, 311],
    loanLimit: [409, 311],
    badgeNotFound: [404, 107],
    badgeEnded: [409, 312],
    badgeCustomisingOff: [403, 303],
  },
  events: {
    badgeEnrolled: { type: 340, touches },
    badgeConfirmed: { type: 341, touches },
    badgeTransferred: { type: 342, touches },
    badgeReplaced: { type: 343, touches },
    badgeLent: { type: 344, touches },
    badgeLost: { type: 345, touches },
    badgeRemoved: { type: 346, touches },
    badgePresented: { type: 347, touches: [] },
  },
  permissions: {
    'badges.enrol': { position: 120, needs: ['users.view'], roles },
    'badges.remove': { position: 130, needs: ['users.view'], roles },
  },
} as const satisfies Definition;
