import { ScrollText } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export { describeReason } from './describe.ts';
export { HistoryCard } from './HistoryCard.tsx';
export { LogFilters, periodOf } from './LogFilters.tsx';

export const auditPage = menuPage(
  'auditLog',
  ScrollText,
  async () => (await import('./AuditPage.tsx')).AuditPage,
);
