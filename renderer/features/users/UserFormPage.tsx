import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { roleIds, roles } from '../../../contract/roles/index.ts';
import { users, type User } from '../../../contract/users/index.ts';
import { keyOf, t, useMay, useOperation, useWrite } from '../../core/index.ts';
import {
  Button,
  Card,
  Columns,
  Loaded,
  notify,
  Page,
  PageForm,
  Row,
  SelectField,
  TextField,
  useForm,
} from '../../ui/index.ts';
import { userPaths } from './paths.ts';

function valuesOf(user: User | undefined) {
  return {
    firstName: user?.firstName ?? '',
    lastName: user?.lastName ?? '',
    userName: user?.userName ?? '',
    email: user?.email ?? '',
    mobile: user?.mobile ?? '',
    employeeNumber: user?.employeeNumber ?? '',
    department: user?.department ?? '',
    roleId: user?.roleId ?? roleIds.user,
  };
}

function UserForm({ user }: { user?: User }): ReactNode {
  const write = useWrite();
  const client = useQueryClient();
  const navigate = useNavigate();
  const mayGiveRoles = useMay()('administrators.manage');
  const roleList = useOperation(roles.list, {}).data?.rows ?? [];
  const [initial] = useState(valuesOf(user));

  const form = useForm({
    initial,
    async submit(values) {
      // Only what was edited is sent, so that a colleague's change to another field survives.
      const edited = Object.entries(values).filter(
        ([name, value]) => initial[name as keyof typeof initial] !== value,
      );
      const saved = user
        ? await write(users.edit, {
            uniqueUserId: user.uniqueUserId,
            ...Object.fromEntries(edited),
          })
        : await write(users.add, values);
      client.setQueryData(keyOf(users.get, { uniqueUserId: saved.uniqueUserId }), saved);
      notify('good', t(user ? 'users.saved' : 'users.added', { name: saved.fullName }));
      await navigate(userPaths.person(saved.uniqueUserId), { replace: true });
    },
  });
  const optional = t('common.optional');

  const actions = (
    <Row justify="end">
      <Button
        onPress={() => void navigate(user ? userPaths.person(user.uniqueUserId) : userPaths.list)}
      >
        {t('common.cancel')}
      </Button>
      <Button type="submit" variant="primary" isPending={form.isPending}>
        {t(user ? 'common.save' : 'users.add')}
      </Button>
    </Row>
  );
  return (
    <Page title={user ? t('users.editNamed', { name: user.fullName }) : t('users.add')} isNarrow>
      <Card>
        <PageForm form={form} actions={actions}>
          <Columns>
            <TextField {...form.field('firstName')} label={t('users.fields.firstName')} autoFocus />
            <TextField {...form.field('lastName')} label={t('users.fields.lastName')} />
            <TextField
              {...form.field('userName')}
              label={t('users.fields.userName')}
              hint={t('users.userNameHint')}
            />
            <TextField {...form.field('email')} label={t('users.fields.email')} hint={optional} />
            <TextField
              {...form.field('mobile')}
              label={t('users.fields.mobile')}
              hint={optional}
              type="tel"
            />
            <TextField
              {...form.field('employeeNumber')}
              takesBadge
              label={t('users.fields.employeeNumber')}
              hint={optional}
            />
            <TextField
              {...form.field('department')}
              label={t('users.fields.department')}
              hint={optional}
            />
            <SelectField
              {...form.field('roleId')}
              label={t('users.fields.role')}
              hint={mayGiveRoles ? undefined : t('users.roleHint')}
              isDisabled={!mayGiveRoles}
              options={roleList.map(({ roleId, roleName, canGrant }) => ({
                value: roleId,
                label: roleName,
                isDisabled: !canGrant,
              }))}
            />
          </Columns>
        </PageForm>
      </Card>
    </Page>
  );
}

export function AddUserPage(): ReactNode {
  return <UserForm />;
}

export function EditUserPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useOperation(users.get, { uniqueUserId: id });
  return <Loaded query={query}>{(user) => <UserForm key={id} user={user} />}</Loaded>;
}
