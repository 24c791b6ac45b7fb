import type { Feature } from '#service/feature';
import { consentDocumentHandlers } from './consent-documents.ts';
import { destroyIdleTemplates, destructionHandlers } from './destruction.ts';
import { enrolmentHandlers } from './enrolment-handlers.ts';
import { biometricFactor } from './factor.ts';
import { promptHandlers } from './prompt-handlers.ts';
import { recordExports, recordHandlers } from './records.ts';
import { settingsHandlers } from './settings.ts';
import { captureStationExport, captureStationHandlers } from './stations.ts';
import { statusHandlers } from './status.ts';
import { sealedTemplates } from './templates.ts';

export { pauseEnd } from './attempts.ts';
export { destroyLeaversTemplates } from './destruction.ts';
export { mayCapture } from './stations.ts';
export { dropBiometricEnrolment, startEnrolment as startBiometricEnrolment } from './enrolment.ts';
export { isKindOn } from './settings.ts';
export { askForCapture, hasTemplate } from './factor.ts';

export const biometricsFeature: Feature = {
  tables: {
    biometricEnrolments: 'none',
    captureChallenges: 'none',
    biometricTemplates: { rows: 'later', listed: { templates: ['enrolledAt'] } },
    biometricMisses: 'later',
    captureStations: 'later',
    receipts: 'either',
    consentDocuments: 'later',
    consents: { rows: 'later', keepsPeople: true },
  },
  personalTables: [
    'biometricEnrolments',
    'biometricTemplates',
    'biometricMisses',
    'consents',
    'receipts',
  ],
  sealedColumns: [...sealedTemplates],
  factors: {
    face: biometricFactor('face'),
    palm: biometricFactor('palm'),
    facePush: biometricFactor('facePush'),
    palmPush: biometricFactor('palmPush'),
  },
  start: ({ factorExtensions }) => ({
    handlers: [
      ...settingsHandlers,
      ...captureStationHandlers,
      ...consentDocumentHandlers,
      ...recordHandlers,
      ...statusHandlers,
      ...enrolmentHandlers(factorExtensions),
      ...destructionHandlers(factorExtensions),
      ...promptHandlers,
    ],
    exports: [captureStationExport, ...recordExports],
    scheduledTasks: { idleTemplates: destroyIdleTemplates },
  }),
};
