import { ScanFace, UserRoundCheck } from 'lucide-react';
import { menuPage } from '#renderer/core';

export { BiometricsCard } from './BiometricsCard.tsx';
export { OwnBiometricsCard } from './OwnBiometricsCard.tsx';

export const loadEnrolBiometric = async () => (await import('./EnrolBiometric.tsx')).EnrolBiometric;

export const loadCaptureRequests = async () =>
  (await import('./CaptureRequests.tsx')).CaptureRequests;

export const biometricPages = [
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
];
