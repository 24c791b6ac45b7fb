import { ScrollText } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { auditFilterOf } from './AuditFilters.tsx';
export { columns as recordColumns } from './columns.tsx';
export { describeEvent, describeParticulars, describeReason } from './describe.ts';
export { Changes, RecordDialog } from './RecordDialog.tsx';
export { RecordLog } from './RecordLog.tsx';
export { HistoryCard } from './HistoryCard.tsx';
export { LogFilters, periodOf } from './LogFilters.tsx';

export const auditFeature: ConsoleFeature = {
  pages: [menuPage('auditLog', ScrollText, () => import('./AuditPage.tsx'))],
};
