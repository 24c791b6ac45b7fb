import { Upload, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { users, userState } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { t, useMay, useOperation, useRows } from '#renderer/core';
import {
  Button,
  Card,
  CountFilter,
  ExportMenu,
  NewButton,
  Page,
  useTableState,
} from '#renderer/ui';
import type { UserAction } from './action.tsx';
import { userFilterOf, UserSearch, UserTable } from './UserTable.tsx';

const shownStates = ['all', 'notEnrolled', 'locked', 'inactive', 'deleted'] as const;

export default function UsersPage({ actions }: { actions: UserAction[] }): ReactNode {
  const navigate = useNavigate();
  const may = useMay();
  const state = useTableState();
  const filter = { ...userFilterOf(state), state: userState.safeParse(state.filter('state')).data };
  const query = useRows(users.list, filter);
  const counts = useOperation(users.counts, {}).data;

  const add = may(users.add) && (
    <NewButton label={t('users.add')} onPress={() => void navigate(paths.addUser)} />
  );
  const pageActions = (
    <>
      {may('users.import') && (
        <Button icon={Upload} onPress={() => void navigate(paths.importUsers)}>
          {t('users.import')}
        </Button>
      )}
      <ExportMenu list={users.list} filter={filter} />
      {add}
    </>
  );

  return (
    <Page title={t('users.title')} summary={t('users.summary')} actions={pageActions}>
      <UserSearch state={state} />
      <CountFilter
        label={t('users.show')}
        value={filter.state ?? 'all'}
        onChange={(value) => state.setFilter('state', value === 'all' ? '' : value)}
        options={shownStates.map((value) => ({
          value,
          label: t(`users.states.${value}`),
          count: counts?.[value],
        }))}
      />
      <Card isFlush>
        <UserTable
          label={t('users.title')}
          state={state}
          query={query}
          actions={actions}
          firstUse={{ icon: Users, title: t('users.none'), children: add }}
        />
      </Card>
    </Page>
  );
}
