import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

const touches = ['security'] as const;
const roles = ['userManager', 'helpDesk'] as const;

export default {
  words: { en },
  errors: {
    alertNotFound: [404, 107],
    notLocked: [409, 345],
    askedAlready: [409, 110],
  },
  events: {
    fraudReported: { type: 410, touches: ['security', 'phones'] },
    unlockRequested: { type: 411, touches },
    alertResolved: { type: 412, touches },
    addressSlowed: { type: 414, touches },
    unknownBadgesTapped: { type: 415, touches },
    callsLimited: { type: 416, touches },
    alertRaised: { type: 413, touches: ['security', 'users'] },
  },
  logTopics: ['security'],
  permissions: {
    'security.view': { position: 470, needs: ['users.view'], roles },
    'security.resolve': { position: 480, roles },
  },
  paths: {
    security: '/dashboard/securitymanagement',
  },
  menu: {
    security: { position: 230, id: 16, section: 'access', permission: 'security.view' },
  },
  help: { security: 'help-desk/people.md#security-alerts' },
} as const satisfies Definition;
