import type { ErrorTable, EventTable } from './tables.ts';

export const messagingErrors = {
  noMailProvider: [409, 350],
  noSmsProvider: [409, 350],
  noCallProvider: [409, 350],
  noMailAddress: [409, 351],
  noMobileNumber: [409, 351],
  tooManyMessages: [429, 352],
  tooManyCompanyMessages: [429, 353],
} as const satisfies ErrorTable;

export const messagingEvents = {
  providerChanged: { type: 430, touches: ['messaging', 'factors'] },
  providerRemoved: { type: 431, touches: ['messaging', 'factors'] },
  providerTested: { type: 432, touches: ['messaging'] },
  templateChanged: { type: 433, touches: ['messaging'] },
  templateReset: { type: 434, touches: ['messaging'] },
  messageUndelivered: { type: 435, touches: ['messaging'] },
} as const satisfies EventTable;
