import { useState, type ReactNode } from 'react';
import { phones, type PhoneEnrolment } from '../../../contract/phones/index.ts';
import { userStatus, type User } from '../../../contract/users/index.ts';
import { t, useWrite } from '../../core/index.ts';
import { CheckedDialog } from '../factors/index.ts';
import type { UserAction } from '../users/index.ts';
import { EnrolPhoneDialog } from './enrolment/EnrolPhone.tsx';

interface StartProps {
  user: User;
  /** Revokes the old phone first. */
  isLost?: true;
  onClose: () => void;
}

export function StartEnrolmentDialog({ isLost, ...dialog }: StartProps): ReactNode {
  const write = useWrite();
  const [enrolment, setEnrolment] = useState<PhoneEnrolment>();
  if (enrolment) return <EnrolPhoneDialog enrolment={enrolment} onClose={dialog.onClose} />;
  const who = dialog.user.fullName;
  return (
    <CheckedDialog
      {...dialog}
      title={isLost ? t('userActions.lostPhone.title', { who }) : t('enrol.title', { name: who })}
      action={t(isLost ? 'userActions.lostPhone.action' : 'common.continue')}
      isDanger={isLost}
      run={async (input) =>
        setEnrolment(await write(isLost ? phones.replaceLost : phones.startEnrolment, input))
      }
    >
      {t(isLost ? 'userActions.lostPhone.body' : 'secondFactors.enrolBody')}
    </CheckedDialog>
  );
}

export const lostPhone: UserAction = {
  name: 'lostPhone',
  permission: 'users.resetPassword',
  isForOne: true,
  appliesTo: ({ status }) => status === userStatus.active,
  Dialog: ({ people: [user], onClose }) =>
    user && <StartEnrolmentDialog user={user} isLost onClose={() => onClose()} />,
};
