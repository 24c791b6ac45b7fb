import type { ConsoleFeature } from '#renderer/core';
import { TapAnywhere } from './TapAnywhere.tsx';

export { BadgesCard } from './BadgesCard.tsx';
export { TapAnywhere } from './TapAnywhere.tsx';
export { BadgeLayoutsCard } from './BadgeLayoutsCard.tsx';
export { EnrolDialog } from './EnrolDialog.tsx';
export { EnrolInPlace } from './EnrolInPlace.tsx';
export { TapSteps } from './TapSteps.tsx';

export const badgesFeature: ConsoleFeature = { companions: [TapAnywhere] };
