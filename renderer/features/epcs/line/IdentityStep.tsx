import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { enrolmentLine, photoId, type Prescriber } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import { Alert, Checkbox, Columns, SelectField, Stack, TextField, useForm } from '#renderer/ui';
import { Numbers } from '../own/standing.tsx';
import { epcsPaths } from '../paths.ts';
import { StepForm, type StepProps } from './factor-steps.tsx';

function Witnessed({ prescriber }: { prescriber: Prescriber }): ReactNode {
  const write = useWrite();
  const { uniqueUserId, version, licence } = prescriber;
  const form = useForm({
    initial: {
      photoId: '',
      ...{ sawLicence: false, sawRegistration: false },
      ...{ number: '', state: '', expiry: '' },
    },
    submit: ({ photoId: shown, sawLicence, sawRegistration, ...typed }) =>
      write(enrolmentLine.proof, {
        ...{ uniqueUserId, version, sawLicence, sawRegistration },
        photoId: photoId.safeParse(shown).data,
        licence: typed.number ? typed : undefined,
      }),
  });
  const ticks = ['sawLicence', 'sawRegistration'] as const;
  return (
    <StepForm form={form} action={t('line.identity.record')}>
      <SelectField
        {...form.field('photoId')}
        label={t('line.identity.photoId')}
        hint={t('line.identity.photoHint')}
        placeholder={t('line.identity.choose')}
        options={photoId.options.map((value) => ({ value, label: t(`epcs.photoIds.${value}`) }))}
      />
      {!licence && (
        <Columns>
          <TextField {...form.field('number')} label={t('roster.licence.number')} />
          <Columns>
            <TextField {...form.field('state')} label={t('roster.state')} />
            <TextField {...form.field('expiry')} label={t('roster.expiry')} type="date" />
          </Columns>
        </Columns>
      )}
      {ticks.map((name) => (
        <Checkbox key={name} isSelected={form.values[name]} onChange={form.field(name).onChange}>
          {t(`line.identity.${name}`)}
        </Checkbox>
      ))}
      {ticks.some((name) => form.field(name).error) && (
        <Alert tone="bad">{t('line.identity.tickBoth')}</Alert>
      )}
    </StepForm>
  );
}

function Outside({ prescriber: { uniqueUserId, version } }: { prescriber: Prescriber }): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { provider: '', reference: '' },
    submit: (result) => write(enrolmentLine.proof, { uniqueUserId, version, ...result }),
  });
  return (
    <StepForm form={form} action={t('line.identity.record')}>
      <p>{t('line.identity.outside')}</p>
      <Columns>
        <TextField {...form.field('provider')} label={t('line.identity.provider')} autoFocus />
        <TextField {...form.field('reference')} label={t('line.identity.reference')} />
      </Columns>
    </StepForm>
  );
}

export function IdentityStep({ place: { prescriber, mode } }: StepProps): ReactNode {
  if (!prescriber || !mode)
    return <Alert tone="caution">{message('errors', 'epcsNotSetUp')}</Alert>;
  const Proof = mode === 'practice' ? Outside : Witnessed;
  const doubts = [
    ...prescriber.blockers.map((blocker) => t(`signing.blockers.${blocker}`)),
    ...prescriber.warnings,
  ];
  return (
    <Stack>
      <Numbers prescriber={prescriber} />
      {doubts.length > 0 && (
        <Alert tone="caution">
          {doubts.join(' ')}{' '}
          <Link to={epcsPaths.edit(prescriber.uniqueUserId)}>{t('roster.editAction')}</Link>
        </Alert>
      )}
      <Proof key={prescriber.version} prescriber={prescriber} />
    </Stack>
  );
}
