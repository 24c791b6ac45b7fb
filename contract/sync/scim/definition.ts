import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['scim'] as const;

export default {
  words: { en, es },
  errors: {
    scimTokenInvalid: [401, 480],
    scimTokenNotFound: [404, 107],
    scimInvalidSyntax: [400, 481],
    scimInvalidFilter: [400, 482],
    scimInvalidPath: [400, 483],
    scimInvalidValue: [400, 484],
    scimNoTarget: [400, 485],
    scimReadOnly: [400, 486],
    scimNotOffered: [501, 487],
    scimLeaversRecord: [409, 488],
    provisioningNotFound: [404, 107],
    provisioningOff: [409, 490],
    provisioningRefused: [502, 491],
    provisioningNotScim: [502, 492],
    provisioningNameHeld: [409, 493],
    provisioningNameMissing: [409, 494],
  },
  events: {
    scimTokenCreated: { type: 600, touches },
    scimTokenRevoked: { type: 601, touches },
    scimUserLinked: { type: 602, touches: ['scim', 'users'] },
    scimUserRemoved: { type: 603, touches },
    provisioningSaved: { type: 610, touches },
    provisioningRemoved: { type: 611, touches },
    provisioningTested: { type: 612, touches },
    provisioningMapped: { type: 613, touches },
    provisioningStarted: { type: 614, touches },
    provisioningRan: { type: 615, touches },
  },
  paths: {
    scim: '/dashboard/scim',
  },
  menu: {
    scim: {
      position: 250,
      id: 32,
      section: 'connections',
      permission: 'directories.view',
      planFeature: 'directories',
    },
  },
  help: { scim: 'integration/scim.md' },
} as const satisfies Definition;
