import type { ReactNode } from 'react';
import { mailedLinks } from '#contract/methods/mailed-links';
import { userStatus } from '#contract/people/users';
import { t, useWrite } from '#renderer/core';
import {
  idsOf,
  Names,
  whoOf,
  type ActionDialogProps,
  type UserAction,
} from '#renderer/features/people/users';
import { ConfirmDialog, notify } from '#renderer/ui';

function InviteDialog({ people, onClose }: ActionDialogProps): ReactNode {
  const write = useWrite();
  const send = async (): Promise<void> => {
    const { invited, skipped, refused, reason, isReachable } = await write(mailedLinks.invite, {
      uniqueUserIdList: idsOf(people),
    });
    notify('good', t('userActions.invite.sent', { count: invited }));
    if (skipped > 0) notify('caution', t('userActions.invite.skipped', { count: skipped }));
    if (refused > 0) notify('caution', t('userActions.invite.refused', { count: refused, reason }));
    if (!isReachable) notify('caution', t('methods.linkSentLocal'));
    onClose(true);
  };
  return (
    <ConfirmDialog
      title={t('userActions.invite.title', whoOf(people))}
      action={t('userActions.invite.label')}
      onClose={() => onClose()}
      onConfirm={send}
    >
      <Names people={people} />
      {t('userActions.invite.body')}
    </ConfirmDialog>
  );
}

export const invite: UserAction = {
  name: 'invite',
  permission: 'users.resetPassword',
  appliesTo: ({ status, email }, isOwn) => !isOwn && status === userStatus.active && email !== null,
  Dialog: InviteDialog,
};
