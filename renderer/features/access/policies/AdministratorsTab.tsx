import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { policies } from '#contract/access/policies';
import type { User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { t, useMay, useRows, useWrite } from '#renderer/core';
import { UserLine } from '#renderer/features/people/users';
import {
  Card,
  ConfirmDialog,
  DataTable,
  ExportMenu,
  Switch,
  useTableState,
  type TableColumn,
} from '#renderer/ui';

const columns: TableColumn<User>[] = [
  { header: t('policies.name'), cell: (user) => <UserLine user={user} /> },
  { header: t('policies.administrators.role'), cell: (user) => user.roleName },
];

export function AdministratorsTab(): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const mayEdit = useMay()(policies.demandOfAdministrators);
  const state = useTableState();
  const query = useRows(policies.administrators, { page: state.page });
  const [turning, setTurning] = useState<'on' | 'off' | null>(null);
  return (
    <>
      <Card>
        <Switch
          label={t('policies.administrators.switch')}
          hint={t('policies.administrators.switchHint')}
          value={query.data?.isDemanded ?? false}
          isDisabled={!mayEdit || !query.data}
          onChange={(isOn) => setTurning(isOn ? 'on' : 'off')}
        />
      </Card>
      <DataTable
        title={t('policies.administrators.title')}
        actions={<ExportMenu list={policies.administrators} filter={{}} isSmall />}
        label={t('policies.administrators.title')}
        query={query}
        columns={columns}
        idOf={(user) => user.uniqueUserId}
        onOpen={(user) => void navigate(paths.person(user.uniqueUserId))}
        pager={state.numberedPager}
        onReset={state.page > 1 ? () => state.setFilters({}) : undefined}
        firstUse={{ icon: ShieldCheck, title: t('policies.administrators.none') }}
      />
      {turning && (
        <ConfirmDialog
          title={t(`policies.administrators.${turning}.title`)}
          action={t(`policies.administrators.${turning}.action`)}
          isDanger={turning === 'off'}
          onClose={() => setTurning(null)}
          onConfirm={() => write(policies.demandOfAdministrators, { isDemanded: turning === 'on' })}
          done={t('policies.administrators.done')}
        >
          {t(`policies.administrators.${turning}.body`, { count: query.data?.total ?? 0 })}
        </ConfirmDialog>
      )}
    </>
  );
}
