import { ScrollText } from 'lucide-react';
import { t, type PageRoute } from '../../core/index.ts';

export { HistoryCard } from './HistoryCard.tsx';

export const auditPage: PageRoute = {
  path: '/dashboard/auditlog',
  title: t('audit.title'),
  permission: 'audit.view',
  menu: { section: 'company', icon: ScrollText },
  load: async () => (await import('./AuditPage.tsx')).AuditPage,
};
