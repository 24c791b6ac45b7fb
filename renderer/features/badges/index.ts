export { BadgesCard } from './BadgesCard.tsx';
export { TapAnywhere } from './TapAnywhere.tsx';
