import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { audit } from '../../../contract/audit/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { Card, DataTable, EmptyState, Page, Switch, useTableState } from '../../ui/index.ts';
import { columns } from './columns.tsx';

const shown = [columns.time, columns.event, columns.subject, columns.actor, columns.address];

export function AuditPage(): ReactNode {
  const state = useTableState();
  const onlyRefused = state.filter('outcome') === 'failure';
  const query = useOperation(
    audit.list,
    { outcome: onlyRefused ? 'failure' : undefined, before: state.before },
    { keepPrevious: true },
  );
  return (
    <Page
      title={t('audit.title')}
      summary={t('audit.summary')}
      actions={
        <Switch
          label={t('audit.onlyRefused')}
          value={onlyRefused}
          onChange={(isOn) => state.setFilter('outcome', isOn ? 'failure' : '')}
        />
      }
    >
      <Card isFlush>
        <DataTable
          label={t('audit.title')}
          query={query}
          columns={shown}
          idOf={(record) => record.sequence}
          pager={state.keyedPager}
          onReset={state.reset}
          firstUse={<EmptyState icon={ScrollText} title={t('audit.none')} />}
        />
      </Card>
    </Page>
  );
}
