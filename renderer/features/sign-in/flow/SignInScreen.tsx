import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { failureOf, type Failure } from '#contract/platform/core';
import type { OpenStep } from '#contract/sign-in/sessions';
import { t, useCall, useConsoleState } from '#renderer/core';
import { Alert, Button, Form, Gate, Row, Stack, Submit, TextField, useForm } from '#renderer/ui';
import { PasskeyWait } from './challenges/PasskeyForm.tsx';
import { ProviderButtons, ProviderWait } from './challenges/ProviderButtons.tsx';
import { useOfferedProviders, useProviderSignIn } from './challenges/use-provider-sign-in.ts';
import { OpenStepScreen } from './OpenStepScreen.tsx';
import { OrganizationScreen } from './OrganizationScreen.tsx';
import { useSignInFooter } from './SignInFooter.tsx';
import { TapPrompt, useSignInSteps } from './steps.tsx';
import { TroubleScreen } from './TroubleScreen.tsx';

interface SignInProps {
  ended?: Failure | undefined;
  /** Opens on the help for a forgotten password. */
  hasTrouble?: boolean;
  notice?: ReactNode;
  /** These two are for a sign-in on the way to an application. */
  summary?: string;
  firstStep?: OpenStep | null;
}

function CompanySignIn({
  ended,
  hasTrouble = false,
  notice,
  summary,
  firstStep,
  title,
}: SignInProps & { title: string }): ReactNode {
  const call = useCall();
  const { companyHostName, isHosted } = useConsoleState();
  const company = { companyHostName: companyHostName ?? undefined };
  const footer = useSignInFooter();
  const [showsTrouble, setShowsTrouble] = useState(hasTrouble);
  const form = useForm({
    initial: { userName: '', password: '' },
    async submit(credentials): Promise<void> {
      moveTo(null);
      const signingIn = call(desktop.signIn, { ...credentials, ...company });
      moveTo(await signingIn.finally(() => form.set({ password: '' })));
    },
  });
  const { step, problem, moveTo } = useSignInSteps({
    ...company,
    firstStep,
    firstProblem: ended?.message,
  });

  const providers = useOfferedProviders(company.companyHostName);
  const providerSignIn = useProviderSignIn(
    { purpose: 'signIn', ...company },
    (answer) => call(desktop.answer, { ...company, factor: 'provider', answer }).then(moveTo),
    (text) => moveTo(null, text),
  );

  const withPasskey = useForm({
    initial: {},
    async submit() {
      try {
        const answer = await call(desktop.askPasskey, { purpose: 'signIn', ...company });
        moveTo(await call(desktop.answer, { ...company, factor: 'passkey', answer }));
      } catch (error) {
        moveTo(null, failureOf(error).message);
      }
    },
  });

  if (step) return <OpenStepScreen key={step.flowId} step={step} onStep={moveTo} />;
  if (showsTrouble)
    return (
      <TroubleScreen
        who={{ ...company, userName: form.values.userName }}
        onBack={() => setShowsTrouble(false)}
      />
    );
  if (withPasskey.isPending) {
    return (
      <Gate title={t('challenge.usePasskey')}>
        <PasskeyWait />
      </Gate>
    );
  }
  if (providerSignIn.at) {
    return (
      <Gate title={title}>
        <ProviderWait name={providerSignIn.at.name} />
      </Gate>
    );
  }
  return (
    <Gate
      title={title}
      summary={summary ?? t(isHosted ? 'signIn.hostedSummary' : 'signIn.summary')}
      footer={footer}
    >
      {notice}
      {problem && <Alert tone="bad">{problem}</Alert>}
      <Form
        form={form}
        actions={
          <Stack gap={2}>
            <Submit form={form}>{t('signIn.action')}</Submit>
            <ProviderButtons providers={providers} purpose="signIn" onPress={providerSignIn.go} />
            <Row justify="between" gap={0}>
              <Button variant="quiet" isSmall onPress={() => void withPasskey.submit()}>
                {t('challenge.usePasskey')}
              </Button>
              <Button variant="quiet" isSmall onPress={() => setShowsTrouble(true)}>
                {t('trouble.title')}
              </Button>
            </Row>
          </Stack>
        }
      >
        <TextField
          {...form.field('userName')}
          label={t('person.userName')}
          autoComplete="username"
          autoFocus
        />
        <TextField
          {...form.field('password')}
          label={t('factors.names.password')}
          type="password"
          autoComplete="current-password"
        />
      </Form>
      {!isHosted && <TapPrompt>{t('signIn.orTap')}</TapPrompt>}
    </Gate>
  );
}

export function SignInScreen(props: SignInProps): ReactNode {
  const { companyName } = useConsoleState();
  if (!companyName) return <OrganizationScreen problem={props.ended?.message} />;
  return <CompanySignIn {...props} title={companyName} />;
}
