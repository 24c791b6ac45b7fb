// Creating an account, and letting its first owner in.
import type { ReactNode } from 'react';
import {
  customers,
  companyType,
  type Customer,
  type OwnerAccess,
  type OwnerInvitation,
} from '#contract/hosting/customers';
import type { OutputOf } from '#contract/platform/core';
import { formatTime, t, useMay, useWrite } from '#renderer/core';
import { CompanyFields, noCompany } from '#renderer/features/sign-in/setup';
import {
  Columns,
  FormDialog,
  notify,
  SelectField,
  ShownOnceDialog,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';
import { MspField, OwnerAccessField, usualAccess } from './fields.tsx';

export type Choices = OutputOf<typeof customers.choices>;

export type Invitation = OwnerInvitation & { hostName: string };

type NewAccount = typeof noCompany &
  Pick<Customer, 'companyType'> & { email: string; mspHostName: string; ownerAccess: OwnerAccess };

interface InvitingProps {
  choices: Choices;
  onInvited: (invitation: Invitation) => void;
  onClose: () => void;
}

export function notifyMailed({ email, isReachable }: Invitation): void {
  if (isReachable) notify('good', t('accounts.access.mailed', { email }));
  else notify('caution', t('accounts.access.mailedLocal', { email }));
}

export function TemporaryPasswordDialog({
  invitation: { temporaryPassword, expiresAt, userName, hostName },
  onClose,
}: Closable<{ invitation: Invitation }>): ReactNode {
  return (
    <ShownOnceDialog
      title={t('accounts.access.shown')}
      secret={temporaryPassword ?? ''}
      onClose={onClose}
    >
      {t('accounts.access.shownBody', { userName, hostName, until: formatTime(expiresAt) })}
    </ShownOnceDialog>
  );
}

export function CreateDialog({ choices, onInvited, onClose }: InvitingProps): ReactNode {
  const write = useWrite();
  const isOperator = useMay()(customers.edit);
  const form = useForm<NewAccount>({
    initial: {
      ...noCompany,
      ...{ email: '', mspHostName: '', ownerAccess: usualAccess(choices.canMail) },
      companyType: 'Regular',
    },
    async submit(values) {
      const mspHostName = values.companyType === 'Msp' ? '' : values.mspHostName;
      const invitation = await write(customers.create, { ...values, mspHostName });
      onInvited({ ...invitation, hostName: values.hostName.trim().toLowerCase() });
    },
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('accounts.add')}
      action={t('accounts.create')}
      isWide
    >
      <p>{t('accounts.addSummary')}</p>
      <Columns>
        <CompanyFields form={form} />
        <TextField {...form.field('email')} label={t('person.email')} type="email" />
        {isOperator && (
          <SelectField
            {...form.field('companyType')}
            label={t('accounts.type')}
            options={companyType.options.map((value) => ({
              value,
              label: t(`accounts.types.${value}`),
            }))}
          />
        )}
        {isOperator && form.values.companyType === 'Regular' && (
          <MspField {...form.field('mspHostName')} msps={choices.msps} />
        )}
      </Columns>
      <OwnerAccessField {...form.field('ownerAccess')} canMail={choices.canMail} />
    </FormDialog>
  );
}

export function InviteDialog({
  customer: { companyName, hostName },
  choices: { canMail },
  onInvited,
  onClose,
}: InvitingProps & { customer: Customer }): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { ownerAccess: usualAccess(canMail) },
    submit: async (values) =>
      onInvited({ ...(await write(customers.inviteOwner, { hostName, ...values })), hostName }),
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('accounts.invite.title', { companyName })}
      action={t('accounts.invite.action')}
    >
      <p>{t('accounts.invite.body')}</p>
      <OwnerAccessField {...form.field('ownerAccess')} canMail={canMail} />
    </FormDialog>
  );
}
