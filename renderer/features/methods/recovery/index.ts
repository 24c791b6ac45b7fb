export { RecoveryCodesCard } from './RecoveryCodesCard.tsx';
export * from './TemporaryCodeDialog.tsx';
