export { DiagnosisCard } from './DiagnosisCard.tsx';
