import { useState, type ReactNode } from 'react';
import { signUp } from '#contract/hosting/customers';
import { companies, defaultSettings, type Company } from '#contract/platform/companies';
import { failureOf, message, signUpPath } from '#contract/platform/core';
import { namesIn } from '#contract/sign-in/setup';
import { t, useCall, useOperation } from '#renderer/core';
import { NewPasswordFields, newPasswordProblems } from '#renderer/features/sign-in/factors';
import { CompanyFields, noCompany } from '#renderer/features/sign-in/setup';
import { Alert, Columns, Form, Gate, Submit, TextField, useForm } from '#renderer/ui';

function AskForLink(): ReactNode {
  const call = useCall();
  const isClosed = useOperation(companies.handshake, {}).data?.isSignUpOpen === false;
  const [sentTo, setSentTo] = useState<string>();
  const form = useForm({
    initial: { email: '' },
    submit: ({ email }) => call(signUp.ask, { email }).then(() => setSentTo(email)),
  });
  const footer = <a href="/login">{t('links.toSignIn')}</a>;
  if (isClosed || sentTo) {
    return (
      <Gate title={t('signUp.title')} footer={footer}>
        <Alert tone={sentTo ? 'good' : 'info'}>
          {sentTo ? t('signUp.sent', { email: sentTo }) : message('errors', 'signUpClosed')}
        </Alert>
      </Gate>
    );
  }
  const action = <Submit form={form}>{t('signUp.send')}</Submit>;
  return (
    <Gate title={t('signUp.title')} summary={t('signUp.summary')} footer={footer}>
      <Form form={form} actions={action}>
        <TextField {...form.field('email')} label={t('person.email')} type="email" autoFocus />
      </Form>
    </Gate>
  );
}

function SetUpCompany({ code }: { code: string }): ReactNode {
  const call = useCall();
  const link = useOperation(signUp.inspect, { code });
  const [created, setCreated] = useState<Company>();
  const rulesFor = (values: typeof noCompany) => ({
    policy: defaultSettings.password,
    userName: values.userName,
    names: namesIn(values),
  });
  const form = useForm({
    initial: { ...noCompany, newPassword: '', passwordAgain: '' },
    check: (values) => newPasswordProblems(values, rulesFor(values)),
    submit: ({ newPassword: password, passwordAgain: _, ...fields }) =>
      call(signUp.finish, { code, password, ...fields }).then(setCreated),
  });

  if (created) {
    return (
      <Gate title={t('common.done')}>
        <Alert tone="good">{t('signUp.created', created)}</Alert>
        <a href={`/login?company=${created.hostName}`}>{t('links.toSignIn')}</a>
      </Gate>
    );
  }
  if (link.error) {
    return (
      <Gate title={t('links.unusable')}>
        <Alert tone="bad">{failureOf(link.error).message}</Alert>
        <a href={signUpPath}>{t('signUp.again')}</a>
      </Gate>
    );
  }
  const action = <Submit form={form}>{t('firstRun.local.action')}</Submit>;
  return (
    link.data && (
      <Gate title={t('signUp.setUp')} summary={t('signUp.owner', link.data)} isWide>
        <Form form={form} actions={action}>
          <Columns>
            <CompanyFields form={form} />
          </Columns>
          <NewPasswordFields form={form} rules={rulesFor(form.values)} />
        </Form>
      </Gate>
    )
  );
}

export default function SignUpPage({ code }: { code: string | undefined }): ReactNode {
  return code ? <SetUpCompany code={code} /> : <AskForLink />;
}
