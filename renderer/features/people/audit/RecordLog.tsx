import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { audit, AuditRecord } from '#contract/people/audit';
import type { AuditEvent, Operation } from '#contract/platform/core';
import { t, useRows } from '#renderer/core';
import { Button, DataTable, useTableState } from '#renderer/ui';
import { auditFilterOf, AuditFilters, filterBy } from './AuditFilters.tsx';
import { columns } from './columns.tsx';
import { RecordDialog } from './RecordDialog.tsx';

const shown = [columns.time, columns.event, columns.subject, columns.actor, columns.address];

interface RecordLogProps {
  list: Omit<Operation, 'input' | 'output'> & Pick<typeof audit.list, 'input' | 'output'>;
  label: string;
  /** The kinds that can be filtered for, where the list holds only some. */
  events?: AuditEvent[];
}

export function RecordLog({ list, label, events }: RecordLogProps): ReactNode {
  const state = useTableState();
  const query = useRows(list, auditFilterOf(state));
  const [opened, setOpened] = useState<AuditRecord | null>(null);

  // The way to filter by what no picker finds: an API key, a group, or someone who is deleted.
  const narrowTo = (
    party: 'actor' | 'subject',
    id: string | null,
    name: string | null,
  ): ReactNode =>
    id && (
      <Button
        onPress={() => {
          filterBy(state, party, id, name ?? '');
          setOpened(null);
        }}
      >
        {t(`audit.filters.same.${party}`)}
      </Button>
    );

  return (
    <>
      <AuditFilters state={state} among={events} />
      <DataTable
        {...{ label, query }}
        columns={shown}
        idOf={(record) => record.sequence}
        onOpen={setOpened}
        pager={state.keyedPager}
        onReset={state.reset}
        firstUse={{ icon: ScrollText, title: t('audit.none') }}
      />
      {opened && (
        <RecordDialog record={opened} onClose={() => setOpened(null)}>
          {narrowTo('actor', opened.actorId, opened.actorName)}
          {narrowTo('subject', opened.subjectId, opened.subjectName)}
        </RecordDialog>
      )}
    </>
  );
}
