export { AddPasskeyDialog } from './AddPasskeyDialog.tsx';
export { PasskeyOffer } from './PasskeyOffer.tsx';
