import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { roles, type RoleView } from '#contract/people/roles';
import { paths } from '#contract/platform/core';
import { formatNumber, t, textOr, useMay, useOperation } from '#renderer/core';
import {
  DataTable,
  ExportMenu,
  NewButton,
  Page,
  Pill,
  TwoLines,
  type TableColumn,
} from '#renderer/ui';

const columns: TableColumn<RoleView>[] = [
  {
    header: t('roles.role'),
    isWide: true,
    cell: ({ roleId, roleName }) => (
      <TwoLines strong note={textOr(`roles.purposes.${roleId}`, '')}>
        {roleName}
      </TwoLines>
    ),
  },
  {
    header: t('roles.kind'),
    cell: ({ isBuiltIn }) => (
      <Pill tone={isBuiltIn ? 'neutral' : 'info'}>
        {t(isBuiltIn ? 'roles.builtIn' : 'roles.custom')}
      </Pill>
    ),
  },
  { header: t('roles.permissions'), noWrap: true, cell: (role) => role.permissions.length },
  { header: t('roles.holders'), noWrap: true, cell: (role) => formatNumber(role.holders) },
];

export default function RolesPage(): ReactNode {
  const navigate = useNavigate();
  const query = useOperation(roles.list, {});
  const actions = (
    <>
      <ExportMenu list={roles.list} filter={{}} />
      {useMay()(roles.add) && (
        <NewButton label={t('roles.add')} onPress={() => void navigate(paths.addRole)} />
      )}
    </>
  );
  return (
    <Page title={t('roles.title')} summary={t('roles.summary')} actions={actions}>
      <DataTable
        label={t('roles.title')}
        query={query}
        columns={columns}
        idOf={(role) => role.roleId}
        onOpen={(role) => void navigate(paths.role(role.roleId))}
        firstUse={null}
      />
    </Page>
  );
}
