import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['applications', 'categories', 'policies', 'delegations', 'launcher'] as const;

export default {
  words: { en, es },
  errors: {
    applicationNotFound: [404, 107],
    applicationCredentialInvalid: [401, 109],
    applicationInactive: [403, 390],
    notAssigned: [403, 391],
    categoryNotFound: [404, 107],
    applicationKindFixed: [409, 520],
    applicationOfOtherKind: [409, 521],
    emrIdShared: [409, 221],
  },
  events: {
    applicationAdded: { type: 480, touches },
    applicationEdited: { type: 481, touches },
    applicationDeleted: { type: 482, touches },
    applicationSecretReset: { type: 483, touches },
    applicationAssigned: { type: 484, touches },
    applicationUnassigned: { type: 485, touches },
    categorySaved: { type: 486, touches },
    categoryDeleted: { type: 487, touches },
  },
  permissions: {
    'applications.view': { position: 380, needs: ['groups.view'], roles: ['applicationManager'] },
    'applications.add': { position: 390, roles: ['applicationManager'] },
    'applications.edit': { position: 400, roles: ['applicationManager'] },
    'applications.delete': { position: 410, roles: ['applicationManager'] },
  },
  paths: {
    applications: '/dashboard/applications',
  },
  menu: {
    applications: { position: 170, id: 14, section: 'access', permission: 'applications.view' },
  },
  help: { applications: 'integration/applications.md' },
} as const satisfies Definition;
