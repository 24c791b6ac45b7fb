import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { audit, type AuditRecord } from '../../../contract/audit/index.ts';
import { t, useOperation } from '../../core/index.ts';
import {
  Button,
  Card,
  DataTable,
  EmptyState,
  ExportMenu,
  Page,
  useTableState,
} from '../../ui/index.ts';
import { auditFilterOf, AuditFilters, filterBy } from './AuditFilters.tsx';
import { columns } from './columns.tsx';
import { RecordDialog } from './RecordDialog.tsx';
import { VerifyButton } from './VerifyButton.tsx';

const shown = [columns.time, columns.event, columns.subject, columns.actor, columns.address];

export function AuditPage(): ReactNode {
  const state = useTableState();
  const filter = auditFilterOf(state);
  const query = useOperation(audit.list, filter, { keepPrevious: true });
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
  const actions = (
    <>
      <ExportMenu list={audit.list} filter={filter} />
      <VerifyButton />
    </>
  );

  return (
    <Page title={t('audit.title')} summary={t('audit.summary')} actions={actions}>
      <AuditFilters state={state} />
      <Card isFlush>
        <DataTable
          label={t('audit.title')}
          query={query}
          columns={shown}
          idOf={(record) => record.sequence}
          onOpen={setOpened}
          pager={state.keyedPager}
          onReset={state.reset}
          firstUse={<EmptyState icon={ScrollText} title={t('audit.none')} />}
        />
      </Card>
      {opened && (
        <RecordDialog record={opened} onClose={() => setOpened(null)}>
          {narrowTo('actor', opened.actorId, opened.actorName)}
          {narrowTo('subject', opened.subjectId, opened.subjectName)}
        </RecordDialog>
      )}
    </Page>
  );
}
