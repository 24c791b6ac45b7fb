import type { ErrorTable, EventTable } from './tables.ts';

export const ssoErrors = {
  signingKeyNotFound: [404, 107],
  signingKeyInUse: [409, 530],
  signingKeyWaiting: [409, 531],
  certificateExpired: [409, 532],
  signOnExpired: [410, 533],
  entityIdTaken: [409, 110],
  samlMetadataUnreadable: [422, 534],
  samlRequestUnreadable: [400, 535],
  samlRequestUnsigned: [403, 536],
  applicationUnknown: [404, 109],
  returnAddressUnknown: [403, 537],
  unsolicitedRefused: [403, 538],
  nameIdMissing: [409, 539],
  oidcRequestRefused: [400, 117],
  bindNameUnfit: [400, 541],
  secondFactorMissing: [401, 540],
} as const satisfies ErrorTable;

export const ssoEvents = {
  signingKeyMade: { type: 660, touches: ['sso'] },
  signingKeyActivated: { type: 661, touches: ['sso'] },
  signingKeyDeleted: { type: 662, touches: ['sso'] },
  tokenRequested: { type: 663, touches: [] },
  ldapEndpointSet: { type: 664, touches: ['ldapEndpoint'] },
} as const satisfies EventTable;
