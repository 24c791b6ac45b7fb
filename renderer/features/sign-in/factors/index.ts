export { CheckedDialog } from './CheckedDialog.tsx';
export { ChooseSecrets } from './ChooseSecrets.tsx';
export { NewPasswordFields, newPasswordProblems } from './NewPasswordFields.tsx';
export { mismatch, PasswordGuide, problemWithPassword } from './PasswordGuide.tsx';
export { HandOverDialog, resetPassword, ResetPasswordDialog } from './SecretDialogs.tsx';
export { SecretsCard } from './SecretsCard.tsx';
export { NewPinFields, newPinProblems } from './NewPinFields.tsx';
