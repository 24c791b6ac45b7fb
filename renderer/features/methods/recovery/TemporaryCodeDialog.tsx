import { useState, type ReactNode } from 'react';
import { recovery } from '#contract/methods/recovery';
import { userStatus, type User } from '#contract/people/users';
import type { OutputOf } from '#contract/platform/core';
import { formatTime, t, useWrite } from '#renderer/core';
import type { UserAction } from '#renderer/features/people/users';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import { ShownOnceDialog, type Closable } from '#renderer/ui';

export function TemporaryCodeDialog(dialog: Closable<{ user: User }>): ReactNode {
  const write = useWrite();
  const who = dialog.user.fullName;
  const [issued, setIssued] = useState<OutputOf<typeof recovery.issueTemporaryCode>>();
  if (issued) {
    return (
      <ShownOnceDialog
        title={t('userActions.temporaryCode.done', { who })}
        secret={issued.code}
        onClose={dialog.onClose}
      >
        {t('userActions.temporaryCode.readOut', { time: formatTime(issued.expiresAt) })}
      </ShownOnceDialog>
    );
  }
  return (
    <CheckedDialog
      {...dialog}
      title={t('userActions.temporaryCode.title', { who })}
      action={t('userActions.temporaryCode.label')}
      alwaysChecks
      run={async (input) => setIssued(await write(recovery.issueTemporaryCode, input))}
    >
      {t('userActions.temporaryCode.body')}
    </CheckedDialog>
  );
}

export const temporaryCode: UserAction = {
  name: 'temporaryCode',
  permission: 'users.resetPassword',
  isForOne: true,
  appliesTo: ({ status }, isOwn) => !isOwn && status === userStatus.active,
  Dialog: ({ people: [user], onClose }) =>
    user && <TemporaryCodeDialog user={user} onClose={() => onClose()} />,
};
