import { AppWindow, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { applications, type Application } from '../../../contract/applications/index.ts';
import { formatTime, t, useMay, useOperation } from '../../core/index.ts';
import {
  Button,
  Card,
  DataTable,
  EmptyState,
  ExportMenu,
  Page,
  Pill,
  SearchBox,
  TwoLines,
  useTableState,
  type TableColumn,
} from '../../ui/index.ts';
import { ApplicationDialog } from './ApplicationDialog.tsx';
import { applicationPath } from './path.ts';

function whoMayUse({ isForEveryone, assignedGroups, assignedPeople }: Application): string {
  if (isForEveryone) return t('applications.who.everyone');
  const parts = [
    assignedGroups && t('applications.who.groups', { count: assignedGroups }),
    assignedPeople && t('applications.who.people', { count: assignedPeople }),
  ];
  return parts.filter(Boolean).join(', ') || t('applications.who.nobody');
}

const columns: TableColumn<Application>[] = [
  {
    id: 'name',
    header: t('applications.name'),
    isWide: true,
    cell: ({ name, description }) => (
      <TwoLines strong note={description}>
        {name}
      </TwoLines>
    ),
  },
  { id: 'who', header: t('applications.who.title'), noWrap: true, cell: whoMayUse },
  {
    id: 'status',
    header: t('applications.status'),
    cell: ({ status }) => (
      <Pill tone={status === 'active' ? 'good' : 'neutral'}>
        {t(`applications.statuses.${status}`)}
      </Pill>
    ),
  },
  {
    id: 'added',
    header: t('applications.added'),
    noWrap: true,
    cell: ({ createdAt }) => formatTime(createdAt, 'date'),
  },
];

export function ApplicationsPage(): ReactNode {
  const navigate = useNavigate();
  const state = useTableState();
  const filter = { search: state.filter('search'), page: state.page };
  const query = useOperation(applications.list, filter, { keepPrevious: true });
  const [isAdding, setAdding] = useState(false);
  const actions = (
    <>
      <ExportMenu list={applications.list} filter={filter} />
      {useMay()(applications.add) && (
        <Button variant="primary" icon={Plus} onPress={() => setAdding(true)}>
          {t('applications.add')}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t('applications.title')} summary={t('applications.summary')} actions={actions}>
      <SearchBox
        label={t('applications.search')}
        placeholder={t('applications.searchHint')}
        value={filter.search}
        onChange={(value) => state.setFilter('search', value)}
      />
      <Card isFlush>
        <DataTable
          label={t('applications.title')}
          query={query}
          columns={columns}
          idOf={({ applicationId }) => applicationId}
          onOpen={({ applicationId }) => void navigate(applicationPath(applicationId))}
          pager={state.numberedPager}
          onReset={state.reset}
          firstUse={
            <EmptyState
              icon={AppWindow}
              title={t('applications.none')}
              hint={t('applications.noneHint')}
            />
          }
        />
      </Card>
      {isAdding && <ApplicationDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
