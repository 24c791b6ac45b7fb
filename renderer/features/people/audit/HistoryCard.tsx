import { History } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { audit, type AuditRecord } from '#contract/people/audit';
import type { User } from '#contract/people/users';
import { t, useRows } from '#renderer/core';
import { Card, DataTable, ExportMenu, useTableState } from '#renderer/ui';
import { columns } from './columns.tsx';
import { RecordDialog } from './RecordDialog.tsx';

const shown = [columns.event, columns.timeAndActor];

export function HistoryCard({ user: { uniqueUserId } }: { user: User }): ReactNode {
  const state = useTableState();
  const query = useRows(audit.history, { uniqueUserId, before: state.before, pageSize: 8 });
  const [opened, setOpened] = useState<AuditRecord | null>(null);
  return (
    <Card
      title={t('audit.history')}
      actions={<ExportMenu list={audit.history} filter={{ uniqueUserId }} isSmall />}
      isFlush
    >
      <DataTable
        isBare
        label={t('audit.history')}
        query={query}
        columns={shown}
        idOf={(record) => record.sequence}
        onOpen={setOpened}
        pager={state.keyedPager}
        onReset={state.reset}
        firstUse={{ icon: History, title: t('audit.none') }}
      />
      {opened && <RecordDialog record={opened} onClose={() => setOpened(null)} />}
    </Card>
  );
}
