import type { ReactNode } from 'react';
import { hostNameFor } from '#contract/platform/companies';
import { localTimeZone } from '#contract/platform/core';
import { t } from '#renderer/core';
import { TimeZoneField } from '#renderer/features/platform/companies';
import { TextField, type FormHandle } from '#renderer/ui';

export const noCompany = {
  companyName: '',
  hostName: '',
  timeZone: localTimeZone(),
  firstName: '',
  lastName: '',
  userName: '',
};

/** A new company and its first owner. The host name follows the name until it is typed over. */
export function CompanyFields({
  form,
}: {
  form: Pick<FormHandle<typeof noCompany>, 'field' | 'values' | 'set'>;
}): ReactNode {
  const { values } = form;
  const nameCompany = (companyName: string): void =>
    form.set({
      companyName,
      ...(values.hostName === hostNameFor(values.companyName) && {
        hostName: hostNameFor(companyName),
      }),
    });
  return (
    <>
      <TextField
        {...form.field('companyName')}
        onChange={nameCompany}
        label={t('firstRun.local.company')}
        autoFocus
      />
      <TextField
        {...form.field('hostName')}
        label={t('firstRun.local.hostName')}
        hint={t('firstRun.local.hostNameHint')}
      />
      <TextField {...form.field('firstName')} label={t('newCompany.firstName')} />
      <TextField {...form.field('lastName')} label={t('newCompany.lastName')} />
      <TextField {...form.field('userName')} label={t('person.userName')} />
      <TimeZoneField {...form.field('timeZone')} label={t('newCompany.timeZone')} />
    </>
  );
}
