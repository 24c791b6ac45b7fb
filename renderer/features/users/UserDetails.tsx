import type { ReactNode } from 'react';
import { userStatus, type User } from '../../../contract/users/index.ts';
import { formatPhone, formatTime, t } from '../../core/index.ts';
import { Avatar, Card, Details, Pill, Row, Stack, Text } from '../../ui/index.ts';

function StatePill({ user }: { user: User }): ReactNode {
  if (user.status !== userStatus.active)
    return <Pill tone="neutral">{t('users.status.inactive')}</Pill>;
  if (user.lockedUntil) return <Pill tone="bad">{t('users.status.locked')}</Pill>;
  return <Pill tone="good">{t('users.status.active')}</Pill>;
}

export function UserStatus({ user }: { user: User }): ReactNode {
  return (
    <Row gap={1}>
      <StatePill user={user} />
      {user.isSample && <Pill tone="neutral">{t('users.sample')}</Pill>}
    </Row>
  );
}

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

export function UserLine({ user, note }: { user: User; note: string | null }): ReactNode {
  return (
    <Row gap={3}>
      <Avatar name={user.fullName} />
      <Stack gap={0}>
        <Text strong>{user.fullName}</Text>
        {note && (
          <Text muted small>
            {note}
          </Text>
        )}
      </Stack>
    </Row>
  );
}

export function UserDetails({ user }: { user: User }): ReactNode {
  return (
    <Card title={t('users.details')}>
      <Details
        items={[
          [t('users.fields.userName'), user.userName],
          [t('users.fields.email'), user.email && <Address email={user.email} />],
          [t('users.fields.mobile'), user.mobile && formatPhone(user.mobile)],
          [t('users.fields.employeeNumber'), user.employeeNumber],
          [t('users.fields.department'), user.department],
          [t('users.fields.role'), user.roleName],
          [t('users.fields.createdAt'), formatTime(user.createdAt, 'date')],
        ]}
      />
    </Card>
  );
}
