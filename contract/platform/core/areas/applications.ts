import type { ErrorTable, EventTable } from './tables.ts';

export const applicationErrors = {
  applicationNotFound: [404, 107],
  applicationCredentialInvalid: [401, 109],
  applicationInactive: [403, 390],
  notAssigned: [403, 391],
  categoryNotFound: [404, 107],
  applicationKindFixed: [409, 520],
  applicationOfOtherKind: [409, 521],
  emrIdShared: [409, 221],
} as const satisfies ErrorTable;

const touches = ['applications', 'categories', 'policies', 'delegations', 'launcher'] as const;

export const applicationEvents = {
  applicationAdded: { type: 480, touches },
  applicationEdited: { type: 481, touches },
  applicationDeleted: { type: 482, touches },
  applicationSecretReset: { type: 483, touches },
  applicationAssigned: { type: 484, touches },
  applicationUnassigned: { type: 485, touches },
  categorySaved: { type: 486, touches },
  categoryDeleted: { type: 487, touches },
} as const satisfies EventTable;
