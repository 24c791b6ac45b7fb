import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['delegations', 'launcher'] as const;

export default {
  words: { en, es },
  errors: {
    delegationNotFound: [404, 107],
    delegationToSelf: [422, 650],
    delegationOver: [422, 651],
    delegationEnded: [409, 651],
    delegationOfKind: [422, 652],
    delegationNotTheirs: [403, 653],
    delegationGroupTooLarge: [422, 654],
    delegationLimit: [409, 655],
    delegationNotInForce: [403, 656],
    delegationToArranger: [403, 657],
  },
  events: {
    delegationAdded: { type: 750, touches },
    delegationEdited: { type: 751, touches },
    delegationDeleted: { type: 752, touches },
    delegationUsed: { type: 753, touches: [] },
  },
  paths: {
    delegations: '/dashboard/delegations',
    ownDelegations: '/mydelegations',
  },
  menu: {
    delegations: { position: 190, id: 42, section: 'access', permission: 'applications.view' },
    ownDelegations: { position: 410, id: 41, section: null, isForEndUsers: true },
  },
  help: {
    delegations: 'help-desk/launcher.md#manage-other-peoples-delegations',
    ownDelegations: 'help-desk/launcher.md#delegation',
  },
} as const satisfies Definition;
