import type { ReactNode } from 'react';
import { userStatus, type User } from '#contract/people/users';
import { t, useReloadAt } from '#renderer/core';
import { Avatar, Pill, Row, TwoLines } from '#renderer/ui';

function StatePill({ user }: { user: User }): ReactNode {
  if (user.status === userStatus.deleted)
    return <Pill tone="neutral">{t('users.states.deleted')}</Pill>;
  if (user.status !== userStatus.active)
    return <Pill tone="neutral">{t('users.states.inactive')}</Pill>;
  if (user.lock) return <Pill tone="bad">{t('users.states.locked')}</Pill>;
  return <Pill tone="good">{t('users.states.active')}</Pill>;
}

export function UserStatus({ user }: { user: User }): ReactNode {
  useReloadAt(user.lock?.until);
  return (
    <Row gap={1}>
      <StatePill user={user} />
      {user.isSample && <Pill tone="neutral">{t('users.sample')}</Pill>}
    </Row>
  );
}

export function UserLine({
  user,
  note = [user.userName, user.department].filter(Boolean).join(' · '),
}: {
  user: User;
  note?: string | null;
}): ReactNode {
  return (
    <Row gap={3}>
      <Avatar name={user.fullName} />
      <TwoLines strong note={note}>
        {user.fullName}
      </TwoLines>
    </Row>
  );
}
