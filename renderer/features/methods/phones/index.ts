export * from './actions.tsx';
export * from './enrolment/EnrolPhone.tsx';
export { AppSteps } from './enrolment/ScanSteps.tsx';
export * from './MethodItems.tsx';
export { SecondFactorsCard } from './SecondFactorsCard.tsx';
export { FaceStep } from './enrolment/FaceStep.tsx';

export const loadSignInEnrolment = () => import('./enrolment/SignInEnrolment.tsx');
