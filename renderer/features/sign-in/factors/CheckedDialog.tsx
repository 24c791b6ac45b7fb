import type { ReactNode } from 'react';
import type { CallerVerification, User } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { useOperation } from '#renderer/core';
import {
  noVerification,
  VerificationFields,
  verificationFrom,
} from '#renderer/features/people/users';
import { FormDialog, useForm } from '#renderer/ui';

interface CheckedDialogProps {
  user: User;
  title: string;
  action: string;
  isDanger?: boolean;
  /** Also for a newcomer, who otherwise needs no check. */
  alwaysChecks?: true;
  run: (input: {
    uniqueUserId: string;
    verification: CallerVerification | undefined;
  }) => Promise<unknown>;
  onClose: () => void;
  /** Choices of the change's own. */
  fields?: ReactNode;
  children: ReactNode;
}

/** For a change to someone's factors. It asks how the caller was verified, where the service needs that. */
export function CheckedDialog({
  user,
  alwaysChecks,
  run,
  fields,
  children,
  ...dialog
}: CheckedDialogProps): ReactNode {
  const { uniqueUserId } = user;
  const isNeeded = useOperation(factors.list, { uniqueUserId }).data?.needsVerification;
  const checks = alwaysChecks ?? isNeeded;
  const form = useForm({
    initial: noVerification,
    submit: (check) =>
      run({ uniqueUserId, verification: checks ? verificationFrom(check) : undefined }),
  });
  return (
    <FormDialog {...dialog} form={form} isAlert={dialog.isDanger}>
      <p>{children}</p>
      {fields}
      {checks && <VerificationFields form={form} user={user} />}
    </FormDialog>
  );
}
