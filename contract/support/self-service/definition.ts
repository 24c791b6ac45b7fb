import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    badgeNotYours: [409, 125],
    ownBadgeExists: [409, 311],
  },
  logTopics: ['selfService'],
  paths: {
    signInMethods: '/userselfenrollment',
    ownBadge: '/enrolluserrfid',
    ownSessions: '/activesessions',
    ownActivity: '/activityhistory',
  },
  menu: {
    signInMethods: { position: 440, id: 20, section: null, isForEndUsers: true },
    ownSessions: { position: 450, id: 21, section: null, isForEndUsers: true },
    ownActivity: { position: 460, id: 22, section: null, isForEndUsers: true },
  },
  help: {
    signInMethods: 'guides/end-user.md#every-day',
    ownSessions: 'guides/end-user.md#every-day',
    ownActivity: 'guides/end-user.md#every-day',
  },
} as const satisfies Definition;
