import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router-dom';
import { phones } from '#contract/methods/phones';
import { roleIds } from '#contract/people/roles';
import {
  userName as userNameRule,
  users,
  type OwnedField,
  type User,
} from '#contract/people/users';
import { message, paths } from '#contract/platform/core';
import { keyOf, t, useMay, useOperation, useOperator, useWrite } from '#renderer/core';
import { RoleField } from '#renderer/features/people/roles';
import {
  Alert,
  Card,
  Columns,
  FormActions,
  Loaded,
  notify,
  Page,
  PageForm,
  TextField,
  useForm,
} from '#renderer/ui';
import type { PersonExtensions } from './PersonPage.tsx';
import { noVerification, VerificationFields, verificationFrom } from './VerificationFields.tsx';

function valuesOf(user: User | undefined) {
  return {
    firstName: user?.firstName ?? '',
    lastName: user?.lastName ?? '',
    userName: user?.userName ?? '',
    email: user?.email ?? '',
    mobile: user?.mobile ?? '',
    employeeNumber: user?.employeeNumber ?? '',
    department: user?.department ?? '',
    aliases: user?.aliases.join(' ') ?? '',
    roleId: user?.roleId ?? roleIds.user,
  };
}

/** Says that a user name is taken while it is still being typed. */
function useNameProblem(userName: string, user: User | undefined): string | undefined {
  const isWellFormed = userNameRule.safeParse(userName).success;
  const input = { userName, uniqueUserId: user?.uniqueUserId };
  const check = useOperation(users.checkName, isWellFormed ? input : null);
  return check.data?.isAvailable === false
    ? message('errors', 'userNameTaken', { userName })
    : undefined;
}

type Extensions = Pick<PersonExtensions, 'AtRoleChange'>;

function UserForm({ user, AtRoleChange }: { user?: User } & Partial<Extensions>): ReactNode {
  const write = useWrite();
  const client = useQueryClient();
  const navigate = useNavigate();
  const mayGiveRoles = useMay()(users.giveRole);
  const isOwn = useOperator().user.uniqueUserId === user?.uniqueUserId;
  const [initial] = useState(valuesOf(user));
  const isEmailProven = !!useOperation(
    phones.list,
    user ? { uniqueUserId: user.uniqueUserId } : null,
  ).data?.isEmailProven;
  const changesFactor = ({ mobile, email }: { mobile: string; email: string }): boolean =>
    !!user && !isOwn && (mobile !== initial.mobile || (isEmailProven && email !== initial.email));

  const form = useForm({
    initial: { ...initial, ...noVerification },
    async submit({ method, ticket, ...values }) {
      const fields = { ...values, aliases: values.aliases.split(/[\s,;]+/).filter(Boolean) };
      // Only what was edited is sent, so that a colleague's change to another field survives.
      const edited = Object.entries(fields).filter(
        ([name]) => initial[name as keyof typeof initial] !== values[name as keyof typeof initial],
      );
      const saved = user
        ? await write(users.edit, {
            uniqueUserId: user.uniqueUserId,
            ...Object.fromEntries(edited),
            verification: changesFactor(values) ? verificationFrom({ method, ticket }) : undefined,
          })
        : await write(users.add, fields);
      client.setQueryData(keyOf(users.get, { uniqueUserId: saved.uniqueUserId }), saved);
      notify('good', t(user ? 'users.saved' : 'users.added', { name: saved.fullName }));
      await navigate(paths.person(saved.uniqueUserId), { replace: true });
    },
  });
  const userName = form.field('userName');
  const nameProblem = useNameProblem(userName.value, user);
  const owned = (name: OwnedField) =>
    user?.source?.ownedFields.includes(name) && {
      isDisabled: true,
      hint: t('users.comesFrom', user.source),
    };
  const optional = (name: 'email' | 'mobile' | 'employeeNumber' | 'department') => ({
    ...form.field(name),
    label: t(`users.fields.${name}`),
    hint: t('common.optional'),
    ...owned(name),
  });
  const actions = (
    <FormActions
      form={form}
      action={t(user ? 'common.save' : 'users.add')}
      onCancel={() => void navigate(user ? paths.person(user.uniqueUserId) : paths.users)}
    />
  );

  return (
    <Page title={user ? t('users.editNamed', { name: user.fullName }) : t('users.add')} isNarrow>
      <Card>
        <PageForm form={form} actions={actions}>
          <Columns>
            <TextField
              {...form.field('firstName')}
              label={t('users.fields.firstName')}
              autoFocus
              {...owned('firstName')}
            />
            <TextField
              {...form.field('lastName')}
              label={t('users.fields.lastName')}
              {...owned('lastName')}
            />
            <TextField
              {...userName}
              error={userName.error ?? (form.isPending ? undefined : nameProblem)}
              label={t('users.fields.userName')}
              hint={t('users.userNameHint')}
              {...owned('userName')}
            />
            <TextField
              {...form.field('aliases')}
              label={t('users.fields.aliases')}
              hint={t('users.aliasesHint')}
            />
            <TextField {...optional('email')} />
            <TextField {...optional('mobile')} type="tel" />
            <TextField {...optional('employeeNumber')} takesBadge />
            <TextField {...optional('department')} />
            {mayGiveRoles ? (
              <RoleField {...form.field('roleId')} />
            ) : (
              <TextField
                label={t('users.fields.role')}
                value={user?.roleName ?? message('roles', `${roleIds.user}`)}
                onChange={() => undefined}
                hint={t('users.roleHint')}
                isDisabled
              />
            )}
          </Columns>
          {user && AtRoleChange && form.values.roleId !== initial.roleId && (
            <AtRoleChange user={user} />
          )}
          {user && changesFactor(form.values) && (
            <>
              <Alert tone="info">{t('verification.address')}</Alert>
              <Columns>
                <VerificationFields form={form} user={user} />
              </Columns>
            </>
          )}
        </PageForm>
      </Card>
    </Page>
  );
}

export function AddUserPage(): ReactNode {
  return <UserForm />;
}

export function EditUserPage({ AtRoleChange }: Extensions): ReactNode {
  const { id = '' } = useParams();
  const query = useOperation(users.get, { uniqueUserId: id });
  const isOwn = useOperator().user.uniqueUserId === id;
  if (isOwn && location.search.includes('isPasskeyEnrollment'))
    return <Navigate to={paths.signInMethods + location.search} replace />;
  return (
    <Loaded query={query}>
      {(user) => <UserForm key={id} user={user} AtRoleChange={AtRoleChange} />}
    </Loaded>
  );
}
