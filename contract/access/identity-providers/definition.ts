import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['identityProviders'] as const;

export default {
  words: { en, es },
  errors: {
    domainNotFound: [404, 107],
    domainExists: [409, 110],
    domainTaken: [409, 500],
    domainRecordMissing: [409, 501],
    domainLookupFailed: [502, 502],
    domainNotProven: [409, 503],
    domainInUse: [409, 392],
    identityProviderNotFound: [404, 107],
    identityProviderExists: [409, 111],
    identityProviderUnreadable: [422, 504],
    identityProviderHasNoDomain: [409, 505],
    identityLinkNotFound: [404, 107],
    idpRequired: [403, 116],
    idpSignInFailed: [403, 506],
    idpCancelled: [409, 507],
    idpWindowBlocked: [409, 508],
    idpAnswerRefused: [403, 509],
    idpAddressUnverified: [403, 510],
    idpDomainForeign: [403, 511],
    idpNoAccount: [403, 512],
    idpLinkedToAnother: [403, 513],
    idpNotTrustedForAccount: [403, 514],
    idpDidNotAsk: [403, 515],
    idpOtherPerson: [403, 516],
  },
  events: {
    domainAdded: { type: 630, touches },
    domainProven: { type: 631, touches },
    domainRemoved: { type: 632, touches },
    identityProviderAdded: { type: 640, touches },
    identityProviderEdited: { type: 641, touches: ['identityProviders', 'factors', 'policies'] },
    identityProviderDeleted: { type: 642, touches: ['identityProviders', 'factors', 'policies'] },
    identityProviderVouchedFor: { type: 643, touches },
    identityProviderTested: { type: 644, touches },
    identityProviderAnswered: { type: 645, touches },
  },
  paths: {
    identityProviders: '/dashboard/identityproviders',
  },
  menu: {
    identityProviders: {
      position: 260,
      id: 33,
      section: 'connections',
      permission: 'policies.view',
      planFeature: 'sso',
    },
  },
  help: { identityProviders: 'integration/identity-providers.md' },
} as const satisfies Definition;
