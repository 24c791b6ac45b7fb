import type { ErrorTable, EventTable } from './tables.ts';

export const launcherErrors = {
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
  launchNotAssigned: [403, 660],
  launchNeedsConsole: [403, 661],
  launchNeedsStation: [403, 662],
  launchProgramNotAllowed: [403, 663],
  launchClientNotAllowed: [403, 664],
  launchUserNameUnfit: [422, 665],
  launchProgramFailed: [500, 666],
  launchSiteUnreachable: [502, 667],
  vaultEmpty: [409, 670],
  vaultEmptyForDelegator: [409, 671],
  vaultOriginChanged: [409, 672],
  vaultNameTaken: [409, 110],
  vaultLimit: [409, 673],
  vaultWithheld: [403, 674],
  vaultWithheldForDelegator: [403, 675],
} as const satisfies ErrorTable;

const touches = ['delegations', 'launcher'] as const;

export const launcherEvents = {
  delegationAdded: { type: 750, touches },
  delegationEdited: { type: 751, touches },
  delegationDeleted: { type: 752, touches },
  delegationUsed: { type: 753, touches: [] },
  credentialStored: { type: 760, touches: ['launcher'] },
  credentialForgotten: { type: 761, touches: ['launcher'] },
  ownApplicationSaved: { type: 762, touches: ['launcher'] },
  ownApplicationDeleted: { type: 763, touches: ['launcher'] },
} as const satisfies EventTable;
