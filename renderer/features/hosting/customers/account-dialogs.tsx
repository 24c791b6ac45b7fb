import type { ReactNode } from 'react';
import { customers, type Customer } from '#contract/hosting/customers';
import { restoreDays } from '#contract/people/users';
import type { Company } from '#contract/platform/companies';
import { t, useWrite } from '#renderer/core';
import { ConfirmDialog, FormDialog, notify, TextField, useForm } from '#renderer/ui';
import { MspField } from './fields.tsx';

interface AccountProps {
  customer: Customer;
  onClose: () => void;
}

export function StatusDialog({ customer, onClose }: AccountProps): ReactNode {
  const write = useWrite();
  const { hostName, companyName } = customer;
  const change = customer.companyStatus === 'active' ? 'deactivate' : 'activate';
  return (
    <ConfirmDialog
      title={t(`accounts.${change}.title`, { companyName })}
      action={t(`accounts.${change}.action`)}
      isDanger={change === 'deactivate'}
      onClose={onClose}
      onConfirm={() =>
        write(customers.setStatus, { hostName, status: change === 'activate' ? 1 : 0 })
      }
      done={t(`accounts.${change}.done`)}
    >
      {t(`accounts.${change}.body`)}
    </ConfirmDialog>
  );
}

export function DeleteDialog({ customer, onClose }: AccountProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { companyName: '' },
    async submit({ companyName }) {
      await write(customers.delete, { hostName: customer.hostName, companyName });
      notify('good', t('accounts.delete.done'));
      onClose();
    },
  });
  const { companyName } = customer;
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('accounts.delete.title', { companyName })}
      action={t('accounts.delete.action')}
      isAlert
      isDanger
    >
      <p>{t('accounts.delete.body', { days: restoreDays })}</p>
      <TextField
        {...form.field('companyName')}
        label={t('accounts.delete.type', { companyName })}
        autoFocus
      />
    </FormDialog>
  );
}

export function EditDialog({
  customer,
  msps,
  onClose,
}: AccountProps & { msps: Company[] }): ReactNode {
  const write = useWrite();
  const { hostName, companyName, msp } = customer;
  const form = useForm({
    initial: { mspHostName: msp?.hostName ?? '', customHost: customer.customHost ?? '' },
    async submit(values) {
      await write(customers.edit, { hostName, ...values });
      notify('good', t('accounts.edit.done', { companyName }));
      onClose();
    },
  });
  // Its own MSP may have been deactivated, and so not be on offer.
  const isOffered = !msp || msps.some((other) => other.hostName === msp.hostName);
  return (
    <FormDialog {...{ form, onClose }} title={t('accounts.edit.title', { companyName })}>
      {customer.companyType === 'Regular' && (
        <MspField
          {...form.field('mspHostName')}
          msps={isOffered ? msps : [...msps, msp]}
          hint={t('accounts.edit.mspHint')}
        />
      )}
      <TextField
        {...form.field('customHost')}
        label={t('accounts.edit.customHost')}
        hint={t('accounts.edit.customHostHint')}
      />
    </FormDialog>
  );
}
