import type { ReactNode } from 'react';
import { ownerAccess, type OwnerAccess } from '#contract/hosting/customers';
import type { Company } from '#contract/platform/companies';
import { t } from '#renderer/core';
import { SelectField, type FieldProps } from '#renderer/ui';

/** No host name has a space in it. */
const noMsp = 'no msp';

/** Its value is an MSP's host name, or empty. */
export function MspField({
  msps,
  value,
  onChange,
  ...field
}: Omit<FieldProps<string>, 'label'> & { msps: Company[] }): ReactNode {
  return (
    <SelectField
      {...field}
      label={t('accounts.managedBy')}
      value={value || noMsp}
      onChange={(chosen) => onChange(chosen === noMsp ? '' : chosen)}
      options={[
        { value: noMsp, label: t('accounts.noMsp') },
        ...msps.map(({ companyName, hostName }) => ({
          value: hostName,
          label: `${companyName} (${hostName})`,
        })),
      ]}
    />
  );
}

export const usualAccess = (canMail: boolean): OwnerAccess =>
  canMail ? 'mail' : 'temporaryPassword';

export function OwnerAccessField({
  canMail,
  ...field
}: Omit<FieldProps<OwnerAccess>, 'label'> & { canMail: boolean }): ReactNode {
  return (
    <SelectField
      {...field}
      label={t('accounts.access.label')}
      hint={t(`accounts.access.hints.${canMail ? field.value : 'noMail'}`)}
      options={ownerAccess.options.map((value) => ({
        value,
        label: t(`accounts.access.${value}`),
        isDisabled: value === 'mail' && !canMail,
      }))}
    />
  );
}
