import type { ErrorTable, EventTable } from './tables.ts';

export const policyErrors = {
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
} as const satisfies ErrorTable;

export const policyEvents = {
  networkSaved: { type: 490, touches: ['policies'] },
  networkDeleted: { type: 491, touches: ['policies'] },
  countryFileSet: { type: 492, touches: ['policies'] },
  countryFileRemoved: { type: 493, touches: ['policies'] },
  workflowSaved: { type: 494, touches: ['policies'] },
  workflowDeleted: { type: 495, touches: ['policies'] },
  policySaved: { type: 496, touches: ['policies'] },
  policyDeleted: { type: 497, touches: ['policies'] },
  ruleSaved: { type: 498, touches: ['policies'] },
  ruleMoved: { type: 499, touches: ['policies'] },
  ruleDeleted: { type: 500, touches: ['policies'] },
  administratorDemandSet: { type: 501, touches: ['policies'] },
} as const satisfies EventTable;
