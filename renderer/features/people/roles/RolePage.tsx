import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router-dom';
import {
  customPermissions,
  hostsCustomPermissions,
  roles,
  type RoleView,
} from '#contract/people/roles';
import { holdsAll, paths, permissions, type Permission } from '#contract/platform/core';
import { t, textOr, useMay, useOperation, useOperator, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  Columns,
  ConfirmDialog,
  Loaded,
  notify,
  Page,
  PageActions,
  PageForm,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';
import { PermissionTable } from './PermissionTable.tsx';

const heldBy = (role: RoleView | undefined, among: readonly Permission[]): Permission[] =>
  among.filter((name) => role?.permissions.includes(name));

function RoleForm({ role, model }: { role?: RoleView; model?: RoleView | undefined }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const navigate = useNavigate();
  const offered = useOperator().company.mspCode ? hostsCustomPermissions : customPermissions;
  const form = useForm({
    initial: {
      roleName: role?.roleName ?? '',
      permissions: heldBy(role ?? model, offered.filter(may)),
    },
    async submit(fields) {
      await (role
        ? write(roles.edit, { roleId: role.roleId, ...fields })
        : write(roles.add, fields));
      notify('good', t('roles.saved', { name: fields.roleName }));
      await navigate(paths.roles);
    },
  });
  const { error, ...ticked } = form.field('permissions');
  const actions = (
    <PageActions
      form={form}
      action={t(role ? 'common.save' : 'roles.add')}
      onCancel={() => void navigate(paths.roles)}
    />
  );
  return (
    <PageForm form={form} actions={actions}>
      <Columns>
        <TextField {...form.field('roleName')} label={t('roles.name')} autoFocus={!role} />
      </Columns>
      <Text muted>{t(customPermissions.every(may) ? 'roles.hint' : 'roles.hintWithLimits')}</Text>
      {error && <Alert tone="bad">{error}</Alert>}
      <Card isFlush>
        <PermissionTable offered={offered} {...ticked} />
      </Card>
    </PageForm>
  );
}

export function AddRolePage(): ReactNode {
  const like = Number(useSearchParams()[0].get('like'));
  const query = useOperation(roles.list, {});
  return (
    <Page title={t('roles.add')}>
      <Loaded query={query}>
        {({ rows }) => <RoleForm model={rows.find(({ roleId }) => roleId === like)} />}
      </Loaded>
    </Page>
  );
}

function Role({ role }: { role: RoleView }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const navigate = useNavigate();
  const [isDeleting, setDeleting] = useState(false);
  const { roleId, roleName: name, isBuiltIn, holders } = role;
  const isWithinReach = holdsAll(useOperator().permissions, role.permissions) && !isBuiltIn;

  const actions = (
    <>
      {may(roles.add) && (
        <Button icon={Copy} onPress={() => void navigate(`${paths.addRole}?like=${roleId}`)}>
          {t('roles.copy')}
        </Button>
      )}
      {may(roles.delete) && isWithinReach && (
        <Button onPress={() => setDeleting(true)}>{t('roles.delete.action')}</Button>
      )}
    </>
  );
  const summary = [textOr(`roles.purposes.${roleId}`, ''), t('roles.heldBy', { count: holders })];
  return (
    <Page title={name} summary={summary.join(' ')} actions={actions}>
      {may(roles.edit) && isWithinReach ? (
        <RoleForm role={role} />
      ) : (
        <>
          <Alert tone="neutral">{t(isBuiltIn ? 'roles.fixed' : 'roles.readOnly')}</Alert>
          <Card isFlush>
            <PermissionTable
              offered={[...permissions]}
              value={heldBy(role, permissions)}
              onChange={undefined}
            />
          </Card>
        </>
      )}
      {isDeleting && (
        <ConfirmDialog
          title={t('roles.delete.title', { name })}
          action={t('roles.delete.action')}
          isDanger
          onClose={() => setDeleting(false)}
          onConfirm={async () => {
            await write(roles.delete, { roleIds: [roleId] });
            notify('good', t('roles.delete.done', { name }));
            await navigate(paths.roles, { replace: true });
          }}
        >
          {t('roles.delete.body')}
        </ConfirmDialog>
      )}
    </Page>
  );
}

export function RolePage(): ReactNode {
  const query = useOperation(roles.get, { roleId: Number(useParams().id) });
  return <Loaded query={query}>{(role) => <Role key={role.roleId} role={role} />}</Loaded>;
}
