import { useState, type ReactNode } from 'react';
import { passkeys } from '#contract/methods/passkeys';
import { phones, type PhoneEnrolment } from '#contract/methods/phones';
import { userStatus, type User } from '#contract/people/users';
import { formatTime, t, useOperation, useWrite } from '#renderer/core';
import type { UserAction } from '#renderer/features/people/users';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import { Checkbox, Stack, Text, TwoLines } from '#renderer/ui';
import { EnrolPhoneDialog } from './enrolment/EnrolPhone.tsx';

interface StartProps {
  user: User;
  /** Revokes the old phone first. */
  isLost?: true;
  onClose: () => void;
}

function KeptPasskeys({
  user: { uniqueUserId },
  kept,
  onChange,
}: {
  user: User;
  kept: string[];
  onChange: (kept: string[]) => void;
}): ReactNode {
  const rows = useOperation(passkeys.list, { uniqueUserId }).data?.rows ?? [];
  if (rows.length === 0) return null;

  return (
    <Stack gap={2}>
      <Text strong>{t('userActions.lostPhone.passkeys')}</Text>
      {rows.map(({ passkeyId, name, isSynced, enrolledAt }) => (
        <Checkbox
          key={passkeyId}
          isSelected={kept.includes(passkeyId)}
          onChange={(isKept) =>
            onChange(isKept ? [...kept, passkeyId] : kept.filter((id) => id !== passkeyId))
          }
        >
          <TwoLines
            note={t(isSynced ? 'userActions.lostPhone.synced' : 'userActions.lostPhone.single', {
              time: formatTime(enrolledAt),
            })}
          >
            {t('userActions.lostPhone.keep', { name })}
          </TwoLines>
        </Checkbox>
      ))}
    </Stack>
  );
}

export function StartEnrolmentDialog({ isLost, ...dialog }: StartProps): ReactNode {
  const write = useWrite();
  const [enrolment, setEnrolment] = useState<PhoneEnrolment>();
  const [keptPasskeyIds, setKept] = useState<string[]>([]);
  if (enrolment) return <EnrolPhoneDialog enrolment={enrolment} onClose={dialog.onClose} />;
  const who = dialog.user.fullName;
  return (
    <CheckedDialog
      {...dialog}
      title={isLost ? t('userActions.lostPhone.title', { who }) : t('enrol.title', { name: who })}
      action={t(isLost ? 'userActions.lostPhone.action' : 'common.continue')}
      isDanger={isLost}
      fields={
        isLost && <KeptPasskeys user={dialog.user} kept={keptPasskeyIds} onChange={setKept} />
      }
      run={async (input) =>
        setEnrolment(
          await (isLost
            ? write(phones.replaceLost, { ...input, keptPasskeyIds })
            : write(phones.startEnrolment, input)),
        )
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
