import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

const touches = ['policies'] as const;

export default {
  words: { en },
  errors: {
    nameTaken: [409, 110],
    stillInUse: [409, 392],
    tooManyOfThese: [409, 393],
    networkNotFound: [404, 107],
    workflowNotFound: [404, 107],
    policyNotFound: [404, 107],
    ruleNotFound: [404, 107],
    applicationHasPolicy: [409, 125],
    policyGoverns: [409, 392],
    ownersLockedOut: [409, 394],
    countryFileNeeded: [409, 395],
    countryFileUnreadable: [422, 396],
    countryFileEmpty: [422, 396],
  },
  events: {
    networkSaved: { type: 490, touches },
    networkDeleted: { type: 491, touches },
    countryFileSet: { type: 492, touches },
    countryFileRemoved: { type: 493, touches },
    workflowSaved: { type: 494, touches },
    workflowDeleted: { type: 495, touches },
    policySaved: { type: 496, touches },
    policyDeleted: { type: 497, touches },
    ruleSaved: { type: 498, touches },
    ruleMoved: { type: 499, touches },
    ruleDeleted: { type: 500, touches },
    administratorDemandSet: { type: 501, touches },
  },
  permissions: {
    'policies.view': { position: 420, needs: ['applications.view'], roles: ['applicationManager'] },
    'policies.edit': { position: 430 },
  },
  paths: {
    policies: '/dashboard/policies',
  },
  menu: {
    policies: { position: 200, id: 15, section: 'access', permission: 'policies.view' },
  },
  help: { policies: 'administration/policies.md' },
} as const satisfies Definition;
