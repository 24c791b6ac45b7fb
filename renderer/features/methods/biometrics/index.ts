import { ScanFace, UserRoundCheck } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { BiometricsCard } from './BiometricsCard.tsx';
export { OwnBiometricsCard } from './OwnBiometricsCard.tsx';

export const loadEnrolBiometric = async () => (await import('./EnrolBiometric.tsx')).EnrolBiometric;

export const loadCaptureRequests = async () =>
  (await import('./CaptureRequests.tsx')).CaptureRequests;

export const biometricsFeature: ConsoleFeature = {
  pages: [
    menuPage(
      'biometrics',
      ScanFace,
      async () => (await import('./BiometricsPage.tsx')).BiometricsPage,
    ),
    menuPage(
      'faceVerification',
      UserRoundCheck,
      async () => (await import('./FaceVerificationPage.tsx')).FaceVerificationPage,
    ),
  ],
};
