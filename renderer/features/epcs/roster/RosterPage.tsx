import { Plus, Stethoscope, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { epcs, prescriberState } from '#contract/epcs';
import { message, paths } from '#contract/platform/core';
import { t, useMay, useRows } from '#renderer/core';
import {
  Button,
  CountFilter,
  DataTable,
  ExportMenu,
  Page,
  SearchBox,
  useTableState,
} from '#renderer/ui';
import { epcsPaths } from '../paths.ts';
import { columns } from './columns.tsx';

const shown = [columns.name, columns.dea, columns.standing];

export default function RosterPage(): ReactNode {
  const navigate = useNavigate();
  const mayEnrol = useMay()(epcs.savePrescriber);
  const table = useTableState();
  const filter = {
    search: table.filter('search'),
    state: prescriberState.safeParse(table.filter('state')).data,
  };
  const query = useRows(epcs.roster, { ...filter, page: table.page });
  const counts = query.data?.counts;
  const everyone = counts && Object.values(counts).reduce((sum, count) => sum + count);

  const title = message('menu', 'prescribers');
  const actions = (
    <>
      <ExportMenu list={epcs.roster} filter={filter} />
      {mayEnrol && (
        <Button icon={Plus} onPress={() => void navigate(epcsPaths.add)}>
          {t('roster.add')}
        </Button>
      )}
      {mayEnrol && (
        <Button variant="primary" icon={Upload} onPress={() => void navigate(epcsPaths.import)}>
          {t('roster.import.action')}
        </Button>
      )}
    </>
  );
  return (
    <Page title={title} summary={t('roster.summary')} actions={actions}>
      <SearchBox
        label={t('roster.search')}
        placeholder={t('roster.searchHint')}
        {...table.search}
      />
      <CountFilter
        label={t('roster.standing')}
        value={filter.state ?? 'all'}
        onChange={(value) => table.setFilter('state', value === 'all' ? '' : value)}
        options={[
          { value: 'all', label: t('roster.all'), count: everyone },
          ...prescriberState.options.map((value) => ({
            value,
            label: t(`signing.states.${value}`),
            count: counts?.[value],
          })),
        ]}
      />
      <DataTable
        label={title}
        query={query}
        columns={shown}
        idOf={({ uniqueUserId }) => uniqueUserId}
        onOpen={({ uniqueUserId }) => void navigate(paths.prescriber(uniqueUserId))}
        state={table}
        firstUse={{
          icon: Stethoscope,
          title: t('roster.none'),
          hint: mayEnrol ? t('roster.noneHint') : undefined,
        }}
      />
    </Page>
  );
}
