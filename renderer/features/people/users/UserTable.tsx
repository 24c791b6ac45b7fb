import type { UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { userSortKeys, type User, type users } from '#contract/people/users';
import { paths, type InputOf } from '#contract/platform/core';
import { formatTime, t, useMay } from '#renderer/core';
import {
  DataTable,
  SearchBox,
  SelectionBar,
  type EmptyStateProps,
  type TableColumn,
  type TableState,
} from '#renderer/ui';
import { useUserActions, type UserAction } from './action.tsx';
import { UserLine, UserStatus } from './UserLine.tsx';

const columns: TableColumn<User>[] = [
  {
    header: t('users.fields.name'),
    sortBy: 'name',
    cell: (user) => <UserLine user={user} note={user.email} />,
  },
  { header: t('users.fields.userName'), sortBy: 'userName', cell: (user) => user.userName },
  { header: t('users.fields.department'), cell: (user) => user.department },
  { header: t('users.fields.role'), cell: (user) => user.roleName },
  { header: t('users.fields.status'), cell: (user) => <UserStatus user={user} /> },
  {
    header: t('users.fields.createdAt'),
    sortBy: 'createdAt',
    noWrap: true,
    cell: (user) => formatTime(user.createdAt, 'date'),
  },
];

export function userFilterOf(state: TableState): InputOf<typeof users.list> {
  const { by: sort, isDescending: descending } = state.sorting(userSortKeys);
  return { search: state.filter('search'), sort, descending, page: state.page };
}

export function UserSearch({ state }: { state: TableState }): ReactNode {
  return (
    <SearchBox label={t('users.search')} placeholder={t('users.searchHint')} {...state.search} />
  );
}

interface UserTableProps {
  label: string;
  state: TableState;
  query: UseQueryResult<{ rows: User[]; total: number }>;
  actions: UserAction[];
  firstUse: EmptyStateProps;
}

/** A selection outlives paging and searching, so that it can be gathered from several pages. */
export function UserTable({ state, actions, ...table }: UserTableProps): ReactNode {
  const navigate = useNavigate();
  const may = useMay();
  const [chosen, setChosen] = useState<User[]>([]);
  const inView = new Map(table.query.data?.rows.map((user) => [user.uniqueUserId, user]));
  const selected = chosen.map((user) => inView.get(user.uniqueUserId) ?? user);
  const clear = (): void => setChosen([]);
  const { offered, dialog } = useUserActions(actions, selected, clear);
  const maySelect = actions.some(({ permission }) => may(permission));

  return (
    <>
      <DataTable
        isBare
        {...table}
        columns={columns}
        idOf={(user) => user.uniqueUserId}
        onOpen={(user) => void navigate(paths.person(user.uniqueUserId))}
        sorting={state.sorting(userSortKeys)}
        selection={maySelect ? { items: selected, onChange: setChosen } : undefined}
        state={state}
      />
      <SelectionBar count={selected.length} actions={offered} onClear={clear} />
      {dialog}
    </>
  );
}
