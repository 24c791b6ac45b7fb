import { UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { groups, groupSortKeys, type Group } from '#contract/people/groups';
import { paths } from '#contract/platform/core';
import { formatNumber, formatTime, t, useMay, useRows } from '#renderer/core';
import {
  DataTable,
  ExportMenu,
  NewButton,
  Page,
  SearchBox,
  Text,
  useTableState,
  type TableColumn,
} from '#renderer/ui';

const columns: TableColumn<Group>[] = [
  {
    header: t('groups.name'),
    sortBy: 'name',
    cell: (group) => <Text strong>{group.groupName}</Text>,
  },
  { header: t('groups.description'), isWide: true, cell: (group) => group.description },
  {
    header: t('groups.members'),
    sortBy: 'members',
    noWrap: true,
    cell: (group) => formatNumber(group.members),
  },
  {
    header: t('groups.added'),
    sortBy: 'createdAt',
    noWrap: true,
    cell: (group) => formatTime(group.createdAt, 'date'),
  },
];

export default function GroupsPage(): ReactNode {
  const navigate = useNavigate();
  const state = useTableState();
  const search = state.filter('search');
  const sorting = state.sorting(groupSortKeys);
  const filter = { search, sort: sorting.by, descending: sorting.isDescending, page: state.page };
  const query = useRows(groups.list, filter);
  const add = useMay()(groups.add) && (
    <NewButton label={t('groups.add')} onPress={() => void navigate(paths.addGroup)} />
  );
  const actions = (
    <>
      <ExportMenu list={groups.list} filter={filter} />
      {add}
    </>
  );

  return (
    <Page title={t('groups.title')} summary={t('groups.summary')} actions={actions}>
      <SearchBox
        label={t('groups.search')}
        placeholder={t('groups.searchHint')}
        {...state.search}
      />
      <DataTable
        label={t('groups.title')}
        query={query}
        columns={columns}
        idOf={(group) => group.groupId}
        onOpen={(group) => void navigate(paths.group(group.groupId))}
        sorting={sorting}
        state={state}
        firstUse={{ icon: UsersRound, title: t('groups.none'), hint: t('groups.noneHint') }}
      />
    </Page>
  );
}
