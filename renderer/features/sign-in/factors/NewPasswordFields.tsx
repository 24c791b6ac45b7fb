import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Columns, TextField, type FormHandle } from '#renderer/ui';
import { mismatch, PasswordGuide, problemWithPassword, type Rules } from './PasswordGuide.tsx';

interface NewPassword {
  newPassword: string;
  passwordAgain: string;
}

export function newPasswordProblems(
  { newPassword, passwordAgain }: NewPassword,
  rules: Rules,
): Record<keyof NewPassword, string | undefined> {
  return {
    newPassword: problemWithPassword(newPassword, rules),
    passwordAgain: mismatch(newPassword, passwordAgain),
  };
}

export function NewPasswordFields({
  form,
  rules,
  autoFocus = false,
}: {
  form: Pick<FormHandle<NewPassword>, 'field' | 'values'>;
  rules: Rules;
  autoFocus?: boolean;
}): ReactNode {
  return (
    <>
      <Columns>
        <TextField
          {...form.field('newPassword')}
          label={t('factors.newPassword')}
          type="password"
          autoComplete="new-password"
          autoFocus={autoFocus}
        />
        <TextField
          {...form.field('passwordAgain')}
          label={t('factors.passwordAgain')}
          type="password"
          autoComplete="new-password"
        />
      </Columns>
      <PasswordGuide password={form.values.newPassword} rules={rules} />
    </>
  );
}
