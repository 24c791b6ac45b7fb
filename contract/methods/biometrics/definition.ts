import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

const touches = ['biometrics'] as const;
const roles = ['userManager', 'helpDesk', 'epcsEnroller'] as const;

export default {
  words: { en, es },
  errors: {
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
  },
  events: {
    consentSigned: { type: 520, touches },
    consentWithdrawn: { type: 521, touches },
    consentDocumentChanged: { type: 522, touches },
    captureStationChanged: { type: 523, touches },
    captureBegun: { type: 524, touches: [] },
    biometricChecked: { type: 525, touches },
    biometricPaused: { type: 526, touches },
  },
  permissions: {
    'biometrics.view': { position: 170, needs: ['users.view'], roles },
    'biometrics.enrol': { position: 180, needs: ['users.resetPassword'], roles },
    'biometrics.manage': { position: 190 },
  },
  paths: {
    biometrics: '/dashboard/biometrics',
    faceVerification: '/dashboard/faceverification',
  },
  menu: {
    biometrics: {
      position: 100,
      id: 23,
      section: 'desk',
      permission: 'biometrics.view',
      planFeature: 'biometrics',
    },
    faceVerification: {
      position: 110,
      id: 24,
      section: 'desk',
      permission: 'biometrics.enrol',
      needs: 'enableFaceVerify',
    },
  },
  help: {
    biometrics: 'help-desk/biometrics.md#settings',
    faceVerification: 'help-desk/biometrics.md#face-verification',
  },
} as const satisfies Definition;
