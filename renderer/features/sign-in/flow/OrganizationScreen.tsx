import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { failureOf, invalidFields, isRefusal } from '#contract/platform/core';
import { t, useCall } from '#renderer/core';
import { Alert, Form, Gate, Submit, TextField, useForm } from '#renderer/ui';
import { useSignInFooter } from './SignInFooter.tsx';

/** The step before sign-in, where the service holds several companies. */
export function OrganizationScreen({ problem }: { problem: string | undefined }): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { hostName: '' },
    submit: ({ hostName }) =>
      call(desktop.chooseCompany, { hostName }).catch((error: unknown) => {
        const isAboutName = isRefusal(error, 'companyNotFound', 'companyInactive');
        throw isAboutName ? invalidFields({ hostName: failureOf(error).message }) : error;
      }),
  });
  const action = <Submit form={form}>{t('common.continue')}</Submit>;
  return (
    <Gate
      title={t('signIn.welcome')}
      summary={t('organization.summary')}
      footer={useSignInFooter()}
    >
      {problem && <Alert tone="bad">{problem}</Alert>}
      <Form form={form} actions={action}>
        <TextField
          {...form.field('hostName')}
          label={t('signIn.company')}
          hint={t('organization.hint')}
          autoFocus
        />
      </Form>
    </Gate>
  );
}
