import type { Handler } from '#service/platform/core';
import type { FactorExtensions } from '#service/sign-in/factors';
import { consentDocumentHandlers } from './consent-documents.ts';
import { destructionHandlers } from './destruction.ts';
import { enrolmentHandlers } from './enrolment-handlers.ts';
import { promptHandlers } from './prompt-handlers.ts';
import { recordExports, recordHandlers } from './records.ts';
import { settingsHandlers } from './settings.ts';
import { captureStationExport, captureStationHandlers } from './stations.ts';
import { statusHandlers } from './status.ts';

export { pauseEnd } from './attempts.ts';
export { destroyIdleTemplates, destroyLeaversTemplates } from './destruction.ts';
export { mayCapture } from './stations.ts';
export { dropBiometricEnrolment, startEnrolment as startBiometricEnrolment } from './enrolment.ts';
export { isKindOn } from './settings.ts';
export { askForCapture, biometricFactor, hasTemplate } from './factor.ts';

export const biometricExports = [captureStationExport, ...recordExports];

export function biometricHandlers(extensions: FactorExtensions): Handler[] {
  return [
    ...settingsHandlers,
    ...captureStationHandlers,
    ...consentDocumentHandlers,
    ...recordHandlers,
    ...statusHandlers,
    ...enrolmentHandlers(extensions),
    ...destructionHandlers(extensions),
    ...promptHandlers,
  ];
}
export { sealedTemplates } from './templates.ts';
