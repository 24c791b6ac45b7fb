import type { ReactNode } from 'react';
import type { PasswordPolicy } from '../../../contract/companies/index.ts';
import { passwordProblem } from '../../../contract/factors/index.ts';
import { t } from '../../core/index.ts';
import { Columns, TextField, type FormHandle } from '../../ui/index.ts';
import { mismatch, PasswordGuide } from './PasswordGuide.tsx';

interface NewPassword {
  newPassword: string;
  passwordAgain: string;
}

interface Rules {
  policy: PasswordPolicy;
  userName: string;
}

export function newPasswordProblems(
  { newPassword, passwordAgain }: NewPassword,
  { policy, userName }: Rules,
): Record<keyof NewPassword, string | undefined> {
  return {
    newPassword: passwordProblem(newPassword, policy, userName),
    passwordAgain: mismatch(newPassword, passwordAgain),
  };
}

export function NewPasswordFields({
  form,
  rules: { policy, userName },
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
      <PasswordGuide password={form.values.newPassword} policy={policy} userName={userName} />
    </>
  );
}
