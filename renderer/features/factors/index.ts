export { ChooseSecrets } from './ChooseSecrets.tsx';
export { mismatch, PasswordGuide } from './PasswordGuide.tsx';
export { SecretsCard } from './SecretsCard.tsx';
