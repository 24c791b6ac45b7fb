import type { ErrorTable, EventTable } from './tables.ts';

export const directoryErrors = {
  addressNotAllowed: [422, 450],
  outsideUnreachable: [502, 451],
  outsideUntrusted: [502, 451],
  outsideTooSlow: [504, 451],
  outsideTooLarge: [502, 451],
  fieldOwnedElsewhere: [409, 452],
  passwordElsewhere: [409, 453],
  directoryNotFound: [404, 107],
  runNotFound: [404, 107],
  directoryNameTaken: [409, 110],
  tooManyDirectories: [409, 311],
  directoryKindFixed: [422, 454],
  directoryAboveYours: [403, 455],
  roleNotMappable: [422, 456],
  directoryPaused: [409, 457],
  syncRunning: [409, 458],
  runNotHeld: [409, 459],
  directoryCredentials: [502, 460],
  directoryConsent: [502, 461],
  directoryRefused: [502, 462],
  directoryBusy: [502, 463],
  directoryAnswerOdd: [502, 464],
  directoryTooLarge: [502, 465],
  directorySizeLimit: [502, 465],
  directoryHasNoIds: [502, 466],
  baseNotFound: [502, 467],
  notInDirectory: [404, 468],
  notInScope: [409, 469],
  directoryFunctionsOff: [403, 470],
  directoryDown: [503, 471],
  lockedInDirectory: [403, 472],
  disabledInDirectory: [403, 473],
  expiredInDirectory: [403, 474],
  privilegedInDirectory: [403, 475],
} as const satisfies ErrorTable;

const touches = ['directories'] as const;
const withPeople = [...touches, 'users', 'sessions', 'factors'] as const;

export const directoryEvents = {
  directorySaved: { type: 570, touches: withPeople },
  directoryRemoved: { type: 571, touches: withPeople },
  directoryTested: { type: 572, touches: [] },
  syncStarted: { type: 573, touches },
  syncEnded: { type: 574, touches },
  syncHeld: { type: 575, touches },
  syncPreviewed: { type: 576, touches },
  accountLinked: { type: 577, touches: withPeople },
  directoryAccountChanged: { type: 578, touches: withPeople },
} as const satisfies EventTable;
