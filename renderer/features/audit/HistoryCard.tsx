import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { audit } from '../../../contract/audit/index.ts';
import type { User } from '../../../contract/users/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { Card, DataTable, EmptyState, useTableState } from '../../ui/index.ts';
import { columns } from './columns.tsx';

const shown = [columns.event, columns.timeAndActor];

export function HistoryCard({ user: { uniqueUserId } }: { user: User }): ReactNode {
  const state = useTableState();
  const query = useOperation(
    audit.history,
    { uniqueUserId, before: state.before, pageSize: 8 },
    { keepPrevious: true },
  );
  return (
    <Card title={t('audit.history')} isFlush>
      <DataTable
        label={t('audit.history')}
        query={query}
        columns={shown}
        idOf={(record) => record.sequence}
        pager={state.keyedPager}
        onReset={state.reset}
        firstUse={<EmptyState icon={History} title={t('audit.none')} />}
      />
    </Card>
  );
}
