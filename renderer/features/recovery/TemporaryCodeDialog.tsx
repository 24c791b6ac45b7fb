import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../contract/core/index.ts';
import { recovery } from '../../../contract/recovery/index.ts';
import { userStatus, type User } from '../../../contract/users/index.ts';
import { formatTime, t, useWrite } from '../../core/index.ts';
import { ShownOnceDialog } from '../../ui/index.ts';
import { CheckedDialog } from '../factors/index.ts';
import type { UserAction } from '../users/index.ts';

export function TemporaryCodeDialog(dialog: { user: User; onClose: () => void }): ReactNode {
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
