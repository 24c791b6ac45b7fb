import type { ErrorTable, EventTable } from './tables.ts';

export const epcsErrors = {
  epcsNotSetUp: [409, 430],
  epcsRulesSet: [409, 430],
  seatNeeded: [403, 431],
  twoSeats: [422, 432],
  ownEpcsRecord: [403, 433],
  sameSigner: [403, 433],
  epcsGroupsOverlap: [409, 434],
  prescriberNotFound: [404, 107],
  prescriberDuplicate: [409, 110],
  prescriberHasRecords: [409, 435],
  suffixNeeded: [422, 117],
  rosterFull: [409, 311],
  lineNotFound: [404, 107],
  proofingNeeded: [409, 436],
  agreementNeeded: [409, 436],
  twoFactorsNeeded: [409, 436],
  ownSecondFactorNeeded: [403, 340],
  recordChanged: [409, 437],
  otherDevice: [409, 436],
  listNotFound: [404, 107],
  listChanged: [409, 437],
  listMovedOn: [409, 437],
  alreadyListed: [409, 437],
  notReadyForApproval: [409, 438],
  registrantNeeded: [403, 431],
  proposalNotFound: [404, 107],
  proposalOpen: [409, 437],
  suspensionNotFound: [404, 107],
  nothingToSuspend: [409, 439],
  analysisNotFound: [404, 107],
  signedOffAlready: [409, 439],

  notPrescriber: [403, 440],
  prescriberNotActive: [403, 441],
  prescriberSuspended: [403, 442],
  registrationExpired: [403, 443],
  factorDoesNotCount: [403, 444],
  sameKindOfFactor: [403, 445],
  factorNotWitnessed: [403, 446],
  noFipsCertificate: [403, 447],
  noLaboratoryReport: [403, 448],
} as const satisfies ErrorTable;

const touches = ['epcs', 'approvals', 'line'] as const;
const withDuties = [...touches, 'sessions', 'users'] as const;

/** The EPCS audit log is the records of these kinds. */
export const epcsEvents = {
  epcsSettingsChanged: { type: 540, touches },
  epcsRulesProposed: { type: 541, touches },
  epcsRulesChanged: { type: 542, touches: withDuties },
  epcsProposalDropped: { type: 543, touches },
  seatChanged: { type: 544, touches: withDuties },

  prescriberAdded: { type: 545, touches: withDuties },
  prescriberEdited: { type: 546, touches },
  prescriberRemoved: { type: 547, touches: withDuties },
  prescriberImportStarted: { type: 548, touches: [] },
  prescriberImportEnded: { type: 549, touches },
  registrationExpiring: { type: 550, touches },

  identityProofed: { type: 551, touches },
  termsSigned: { type: 552, touches },
  factorTested: { type: 553, touches },
  enrolmentAttested: { type: 554, touches },
  witnessVoided: { type: 555, touches },

  listSigned: { type: 556, touches },
  listVoided: { type: 557, touches },
  signingGranted: { type: 558, touches },
  signingSuspended: { type: 559, touches },
  suspensionCountersigned: { type: 560, touches },

  epcsChecked: { type: 561, touches },
  trailAnalysed: { type: 562, touches },
  analysisSignedOff: { type: 563, touches },
  evidenceSaved: { type: 564, touches },
  seatFactorChanged: { type: 565, touches },
} as const satisfies EventTable;
