import { Building2, ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { customers, accountsPageSize, signUp } from '#contract/hosting/customers';
import { message } from '#contract/platform/core';
import { t, useMay, useRows } from '#renderer/core';
import {
  Button,
  CountFilter,
  DataTable,
  ExportMenu,
  NewButton,
  Page,
  Row,
  useTableState,
} from '#renderer/ui';
import { customerColumns } from './columns.tsx';
import { filterOf, SearchChips, SearchDialog } from './search.tsx';
import { SignUpCard } from './SignUpCard.tsx';
import { useAccountTasks } from './tasks.tsx';

export default function AccountsPage(): ReactNode {
  const may = useMay();
  const table = useTableState(accountsPageSize);
  const filter = filterOf(table);
  const query = useRows(customers.list, filter);
  const { create, menuFor, dialog } = useAccountTasks();
  const [isSearching, setSearching] = useState(false);
  const isOperator = may('installation.manage');
  const title = message('menu', 'accounts');

  const actions = (
    <>
      <ExportMenu list={customers.list} filter={filter} />
      {may(customers.create) && <NewButton label={t('accounts.add')} onPress={create} />}
    </>
  );
  return (
    <Page
      title={title}
      summary={t(isOperator ? 'accounts.summary' : 'accounts.summaryForMsp')}
      actions={actions}
    >
      <Row justify="between">
        <CountFilter
          label={t('accounts.created')}
          value={filter.isLastDay ? 'lastDay' : 'all'}
          onChange={(value) => table.setFilter('lastDay', value === 'all' ? '' : '1')}
          options={(['all', 'lastDay'] as const).map((value) => ({
            value,
            label: t(`accounts.spans.${value}`),
            count: undefined,
          }))}
        />
        <Row>
          <Button icon={ListFilter} onPress={() => setSearching(true)}>
            {t('accounts.filter')}
          </Button>
          <Button isDisabled={!table.reset} onPress={table.reset}>
            {t('accounts.reset')}
          </Button>
        </Row>
      </Row>
      <SearchChips table={table} />
      <DataTable
        label={title}
        query={query}
        isDense
        columns={[
          ...customerColumns({ isOperator }),
          { header: t('accounts.action'), cell: menuFor },
        ]}
        idOf={({ hostName }) => hostName}
        state={table}
        firstUse={{ icon: Building2, title: t('accounts.none'), hint: t('accounts.noneHint') }}
      />
      {may(signUp.settings) && <SignUpCard />}
      {isSearching && <SearchDialog table={table} onClose={() => setSearching(false)} />}
      {dialog}
    </Page>
  );
}
