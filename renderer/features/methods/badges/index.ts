export { BadgesCard } from './BadgesCard.tsx';
export { TapAnywhere } from './TapAnywhere.tsx';
export { BadgeLayoutsCard } from './BadgeLayoutsCard.tsx';
export { EnrolDialog } from './EnrolDialog.tsx';
export { EnrolInPlace } from './EnrolInPlace.tsx';
export { TapSteps } from './TapSteps.tsx';
