import { ScanFace, UserRoundCheck } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { BiometricsCard } from './BiometricsCard.tsx';
export { OwnBiometricsCard } from './OwnBiometricsCard.tsx';

export const loadEnrolBiometric = () => import('./EnrolBiometric.tsx');

export const loadCaptureRequests = () => import('./CaptureRequests.tsx');

export const biometricsFeature: ConsoleFeature = {
  pages: [
    menuPage('biometrics', ScanFace, () => import('./BiometricsPage.tsx')),
    menuPage('faceVerification', UserRoundCheck, () => import('./FaceVerificationPage.tsx')),
  ],
};
