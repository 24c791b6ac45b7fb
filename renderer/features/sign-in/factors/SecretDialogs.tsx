import { useState, type ReactNode } from 'react';
import { userStatus, type User } from '#contract/people/users';
import type { OutputOf } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { formatTime, t, useCall, useOperation, useOperator, useWrite } from '#renderer/core';
import {
  noVerification,
  VerificationFields,
  verificationFrom,
  type UserAction,
} from '#renderer/features/people/users';
import { FormDialog, notify, ShownOnceDialog, TextField, useForm } from '#renderer/ui';

export type Secret = 'password' | 'pin';

interface SecretDialogProps {
  user: User;
  onClose: () => void;
}

const useIsOwn = (user: User): boolean => useOperator().user.uniqueUserId === user.uniqueUserId;

/** Its success confines the screen, which takes this dialog away with the rest. */
export function HandOverDialog({
  user,
  wanted,
  onClose,
}: SecretDialogProps & { wanted: Secret[] }): ReactNode {
  const call = useCall();
  const { uniqueUserId, fullName: name } = user;
  const isOwn = useIsOwn(user);
  const needsCheck = useOperation(factors.list, { uniqueUserId }).data?.needsVerification;
  const form = useForm({
    initial: { answer: '', ...noVerification },
    async submit({ answer, ...check }) {
      if (isOwn) await call(sessions.confirmIdentity, { factor: 'password', answer });
      const verification = needsCheck ? verificationFrom(check) : undefined;
      await call(factors.startEnrolment, { uniqueUserId, factors: wanted, verification });
    },
  });
  const title = t(isOwn ? 'factors.handOver.ownTitle' : 'factors.handOver.title', { name });
  return (
    <FormDialog title={title} form={form} action={t('common.continue')} onClose={onClose}>
      <p>{t(isOwn ? 'factors.handOver.ownBody' : 'factors.handOver.body')}</p>
      {isOwn && (
        <TextField
          {...form.field('answer')}
          label={t('factors.currentPassword')}
          type="password"
          autoFocus
        />
      )}
      {needsCheck && <VerificationFields form={form} user={user} />}
    </FormDialog>
  );
}

/** For someone who is not at the desk. */
export function ResetPasswordDialog({ user, onClose }: SecretDialogProps): ReactNode {
  const write = useWrite();
  const { uniqueUserId, fullName: name } = user;
  const [reset, setReset] = useState<OutputOf<typeof factors.resetPassword>>();
  const form = useForm({
    initial: noVerification,
    async submit(check) {
      setReset(
        await write(factors.resetPassword, { uniqueUserId, verification: verificationFrom(check) }),
      );
    },
  });
  if (reset) {
    return (
      <ShownOnceDialog
        title={t('userActions.resetPassword.done', { who: name })}
        secret={reset.temporaryPassword}
        onClose={onClose}
      >
        {t('factors.temporary.readOut', {
          userName: user.userName,
          time: formatTime(reset.expiresAt),
        })}
      </ShownOnceDialog>
    );
  }
  return (
    <FormDialog
      title={t('userActions.resetPassword.title', { who: name })}
      form={form}
      action={t('userActions.resetPassword.label')}
      onClose={onClose}
    >
      <p>{t('userActions.resetPassword.body')}</p>
      <VerificationFields form={form} user={user} />
    </FormDialog>
  );
}

export function RemoveSecretDialog({
  user,
  secret,
  onClose,
}: SecretDialogProps & { secret: Secret }): ReactNode {
  const write = useWrite();
  const isOwn = useIsOwn(user);
  const form = useForm({
    initial: noVerification,
    async submit(check) {
      const verification = isOwn ? undefined : verificationFrom(check);
      await write(factors.remove, {
        uniqueUserId: user.uniqueUserId,
        factor: secret,
        verification,
      });
      notify('good', t('factors.remove.done'));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t(`factors.remove.${secret}`, { name: user.fullName })}
      form={form}
      action={t('common.remove')}
      isDanger
      isAlert
      onClose={onClose}
    >
      <p>{t('factors.remove.body')}</p>
      {!isOwn && <VerificationFields form={form} user={user} />}
    </FormDialog>
  );
}

export const resetPassword: UserAction = {
  name: 'resetPassword',
  permission: 'users.resetPassword',
  isForOne: true,
  appliesTo: ({ status, source }, isOwn) =>
    !isOwn && !source?.keepsPasswords && status !== userStatus.deleted,
  Dialog: ({ people: [user], onClose }) =>
    user && <ResetPasswordDialog user={user} onClose={() => onClose()} />,
};
