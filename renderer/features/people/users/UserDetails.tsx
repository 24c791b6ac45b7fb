import type { ReactNode } from 'react';
import { roleIds } from '#contract/people/roles';
import type { User } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { formatPhone, formatTime, t } from '#renderer/core';
import { Card, Details } from '#renderer/ui';

/** A long address breaks before its @, and not in the middle of a word. */
function Address({ email }: { email: string }): ReactNode {
  const at = email.lastIndexOf('@');
  return (
    <>
      {email.slice(0, at)}
      <wbr />
      {email.slice(at)}
    </>
  );
}

export function UserDetails({ user }: { user: User }): ReactNode {
  const builtIn = Object.values(roleIds).find((id) => id === user.roleId);
  const aliases: [string, ReactNode][] =
    user.aliases.length > 0 ? [[t('person.aliases'), user.aliases.join(', ')]] : [];
  return (
    <Card title={t('person.details')}>
      <Details
        items={[
          [t('person.userName'), user.userName],
          ...aliases,
          [t('person.email'), user.email && <Address email={user.email} />],
          [t('person.mobile'), user.mobile && formatPhone(user.mobile)],
          [t('person.employeeNumber'), user.employeeNumber],
          [t('person.department'), user.department],
          [t('person.role'), builtIn ? message('roles', `${builtIn}`) : user.roleName],
          [t('person.createdAt'), formatTime(user.createdAt, 'date')],
        ]}
      />
    </Card>
  );
}
