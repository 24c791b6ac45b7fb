import type { ReactNode } from 'react';
import { phones } from '#contract/methods/phones';
import { verificationMethod, type CallerVerification, type User } from '#contract/people/users';
import { invalidFields, message } from '#contract/platform/core';
import { formatPhone, t, useOperation } from '#renderer/core';
import { SelectField, TextField, type FormHandle } from '#renderer/ui';
import { CallerPush } from './CallerPush.tsx';

interface Check {
  method: CallerVerification['method'] | '';
  ticket: string;
}

/** No method is chosen beforehand, so that the log never holds one that nobody picked. */
export const noVerification: Check = { method: '', ticket: '' };

export function verificationFrom({ method, ticket }: Check): CallerVerification {
  if (method && ticket.trim()) return { method, ticket };
  const required = message('fields', 'required');
  throw invalidFields({
    ...(!method && { method: required }),
    ...(!ticket.trim() && { ticket: required }),
  });
}

export function VerificationFields({
  form,
  user,
}: {
  form: Pick<FormHandle<Check>, 'field' | 'values'>;
  user: User;
}): ReactNode {
  const isCallBack = form.values.method === 'callBack' && user.mobile;
  const held = useOperation(phones.list, { uniqueUserId: user.uniqueUserId }).data?.rows;
  const isImpossible = { callBack: !user.mobile, push: !held?.some(({ kind }) => kind === 'page') };
  return (
    <>
      <SelectField
        {...form.field('method')}
        label={t('verification.method', { name: user.fullName })}
        placeholder={t('verification.choose')}
        hint={
          isCallBack
            ? t('verification.onRecord', { phone: formatPhone(user.mobile ?? '') })
            : undefined
        }
        options={verificationMethod.options.map((value) => ({
          value,
          label: t(`verification.methods.${value}`),
          isDisabled: (value === 'callBack' || value === 'push') && isImpossible[value],
        }))}
      />
      {form.values.method === 'push' && <CallerPush user={user} />}
      <TextField
        {...form.field('ticket')}
        label={t('verification.ticket')}
        hint={t('verification.hint')}
      />
    </>
  );
}
