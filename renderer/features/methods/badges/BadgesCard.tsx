import { Clock, IdCard, Nfc } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { badges, type Badge } from '#contract/methods/badges';
import { userStatus, type User } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import { useMayChange } from '#renderer/features/people/users';
import {
  ActionsMenu,
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  Pill,
  Text,
  type Closable,
  type Tone,
} from '#renderer/ui';
import { shownNumber } from './Concerns.tsx';
import { EnrolDialog } from './EnrolDialog.tsx';
import { LendDialog } from './LendDialog.tsx';

type Task =
  | { kind: 'enrol'; replaces?: Badge }
  | { kind: 'lend' }
  | { kind: 'lost' | 'remove'; badge: Badge };

const tones: Partial<Record<Badge['status'], Tone>> = {
  active: 'good',
  unconfirmed: 'caution',
  lost: 'bad',
};

function noteOn({ status, expiresAt, enrolledAt, printedNumber, number }: Badge): string {
  if (status === 'unconfirmed' || status === 'paused' || status === 'lost')
    return t(`badges.notes.${status}`);
  if (expiresAt)
    return t(status === 'expired' ? 'badges.notes.loanEnded' : 'badges.notes.loan', {
      time: formatTime(expiresAt),
    });
  return t(printedNumber ? 'badges.notes.confirmed' : 'badges.notes.enrolled', {
    time: formatTime(enrolledAt),
    number,
  });
}

function BadgeItem({
  badge,
  user,
  onTask,
}: {
  badge: Badge;
  user: User;
  onTask: (task: Task) => void;
}): ReactNode {
  const may = useMay();
  const [mayEnrol, mayRemove] = [
    user.canManage && may(badges.enrol) && user.status === userStatus.active,
    user.canManage && may(badges.remove),
  ];
  const { status } = badge;
  const isWorking = status === 'active' || status === 'paused';
  const replace = (): void => onTask({ kind: 'enrol', replaces: badge });
  return (
    <Item
      icon={badge.expiresAt ? Clock : IdCard}
      title={<Text number>{shownNumber(badge)}</Text>}
      note={noteOn(badge)}
    >
      {mayEnrol && status === 'unconfirmed' && (
        <Button isSmall onPress={replace}>
          {t('badges.confirm')}
        </Button>
      )}
      <Pill tone={tones[status] ?? 'neutral'}>
        {t(`badges.statuses.${status === 'active' && badge.expiresAt ? 'onLoan' : status}`)}
      </Pill>
      <ActionsMenu
        label={t('badges.actions', { number: shownNumber(badge) })}
        actions={[
          mayEnrol && isWorking && { label: t('badges.replace'), run: replace },
          mayRemove &&
            status !== 'lost' && {
              label: t('badges.lost.action'),
              run: () => onTask({ kind: 'lost', badge }),
            },
          mayRemove && {
            label: t('badges.remove.action'),
            isDanger: true,
            run: () => onTask({ kind: 'remove', badge }),
          },
        ]}
      />
    </Item>
  );
}

function TaskDialog({ task, user, onClose }: Closable<{ task: Task; user: User }>): ReactNode {
  const write = useWrite();
  if (task.kind === 'enrol')
    return <EnrolDialog user={user} replaces={task.replaces} onClose={onClose} />;
  if (task.kind === 'lend') return <LendDialog user={user} onClose={onClose} />;

  const { kind, badge } = task;
  const { badgeId } = badge;
  const named = { number: shownNumber(badge), name: user.fullName };
  const end = async (): Promise<void> => {
    await (kind === 'lost'
      ? write(badges.reportLost, { badgeId })
      : write(badges.remove, { badgeIds: [badgeId] }));
    notify('good', t(`badges.${kind}.done`, named));
  };
  return (
    <ConfirmDialog
      title={t(`badges.${kind}.title`, named)}
      action={t(`badges.${kind}.action`)}
      isDanger
      onConfirm={end}
      onClose={onClose}
    >
      {t(`badges.${kind}.body`, named)}
    </ConfirmDialog>
  );
}

export function BadgesCard({ user }: { user: User }): ReactNode {
  const mayEnrol = useMayChange(user)(badges.enrol) && user.status === userStatus.active;
  const query = useOperation(badges.list, { uniqueUserId: user.uniqueUserId });
  const allowsSeveral = useOperation(companies.settings, {}).data?.allowMultipleAccessBadges;
  const [task, setTask] = useState<Task | null>(null);

  const own = query.data?.rows.find(
    ({ status, expiresAt }) => !expiresAt && (status === 'active' || status === 'paused'),
  );
  const replaces = allowsSeveral ? undefined : own;
  const actions = mayEnrol && query.data && (
    <>
      <Button onPress={() => setTask({ kind: 'lend' })}>{t('badges.lend.action')}</Button>
      <Button variant="primary" icon={Nfc} onPress={() => setTask({ kind: 'enrol', replaces })}>
        {t(replaces ? 'badges.replace' : 'badges.enrol.action')}
      </Button>
    </>
  );
  return (
    <Card title={t('badges.title')} actions={actions} isFlush>
      <Loaded query={query}>
        {({ rows }) => (
          <ItemList
            firstUse={{
              icon: IdCard,
              title: t('badges.none'),
              hint: mayEnrol ? t('badges.noneHint') : undefined,
            }}
          >
            {rows.map((badge) => (
              <BadgeItem key={badge.badgeId} badge={badge} user={user} onTask={setTask} />
            ))}
          </ItemList>
        )}
      </Loaded>
      {task && <TaskDialog task={task} user={user} onClose={() => setTask(null)} />}
    </Card>
  );
}
