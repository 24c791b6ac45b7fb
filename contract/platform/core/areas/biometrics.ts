import type { ErrorTable, EventTable } from './tables.ts';

export const biometricErrors = {
  biometricOff: [409, 410],
  consentNeeded: [409, 411],
  consentChanged: [409, 412],
  noConsent: [409, 411],
  stationMayNotCapture: [403, 120],
  approveStationFirst: [409, 120],
  templateNotFound: [404, 107],
  captureExpired: [410, 308],
  captureNumberUnknown: [404, 107],
  sampleUnsound: [422, 413],
  samplesDisagree: [422, 413],
  notLive: [422, 414],
  engineDiffers: [426, 415],
  notRecognised: [403, 307],
  notConfirmed: [403, 307],
  captureAfresh: [403, 307],
  faceAtDeskOnly: [403, 303],
  biometricPaused: [429, 416],
  faceNotVerified: [409, 417],
  faceNeededForPhone: [409, 417],

  cameraMissing: [503, 418],
  cameraRefused: [503, 418],
  cameraBusy: [503, 418],
  cameraUnplugged: [503, 418],
  captureTimedOut: [503, 418],
  captureCrashed: [503, 418],
  fileCameraRefused: [403, 303],
} as const satisfies ErrorTable;

export const biometricEvents = {
  consentSigned: { type: 520, touches: ['biometrics'] },
  consentWithdrawn: { type: 521, touches: ['biometrics'] },
  consentDocumentChanged: { type: 522, touches: ['biometrics'] },
  captureStationChanged: { type: 523, touches: ['biometrics'] },
  captureBegun: { type: 524, touches: [] },
  biometricChecked: { type: 525, touches: ['biometrics'] },
  biometricPaused: { type: 526, touches: ['biometrics'] },
} as const satisfies EventTable;
