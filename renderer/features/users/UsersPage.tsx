import { Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { users, userSortKeys, type User } from '../../../contract/users/index.ts';
import { formatTime, t, useMay, useOperation } from '../../core/index.ts';
import {
  Button,
  Card,
  DataTable,
  EmptyState,
  Page,
  SearchBox,
  useTableState,
  type TableColumn,
} from '../../ui/index.ts';
import { userPaths } from './paths.ts';
import { UserLine, UserStatus } from './UserDetails.tsx';

const columns: TableColumn<User>[] = [
  {
    id: 'name',
    header: t('users.fields.name'),
    canSort: true,
    cell: (user) => <UserLine user={user} note={user.email} />,
  },
  {
    id: 'userName',
    header: t('users.fields.userName'),
    canSort: true,
    cell: (user) => user.userName,
  },
  { id: 'department', header: t('users.fields.department'), cell: (user) => user.department },
  { id: 'role', header: t('users.fields.role'), cell: (user) => user.roleName },
  { id: 'status', header: t('users.fields.status'), cell: (user) => <UserStatus user={user} /> },
  {
    id: 'createdAt',
    header: t('users.fields.createdAt'),
    canSort: true,
    noWrap: true,
    cell: (user) => formatTime(user.createdAt, 'date'),
  },
];

export function UsersPage(): ReactNode {
  const navigate = useNavigate();
  const may = useMay();
  const state = useTableState();
  const search = state.filter('search');
  const sorting = state.sorting(userSortKeys);
  const query = useOperation(
    users.list,
    { search, sort: sorting.by, descending: sorting.isDescending, page: state.page },
    { keepPrevious: true },
  );

  const add = may(users.add) && (
    <Button variant="primary" icon={Plus} onPress={() => void navigate(userPaths.add)}>
      {t('users.add')}
    </Button>
  );
  return (
    <Page title={t('users.title')} summary={t('users.summary')} actions={add}>
      <SearchBox
        label={t('users.search')}
        placeholder={t('users.searchHint')}
        value={search}
        onChange={(value) => state.setFilter('search', value)}
      />
      <Card isFlush>
        <DataTable
          label={t('users.title')}
          query={query}
          columns={columns}
          idOf={(user) => user.uniqueUserId}
          onOpen={(user) => void navigate(userPaths.person(user.uniqueUserId))}
          sorting={sorting}
          pager={state.numberedPager}
          onReset={state.reset}
          firstUse={
            <EmptyState icon={Users} title={t('users.none')}>
              {add}
            </EmptyState>
          }
        />
      </Card>
    </Page>
  );
}
