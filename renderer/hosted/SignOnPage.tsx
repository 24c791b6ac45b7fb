// Where a browser waits on its way to an application.
import { useEffect, useState, type ReactNode } from 'react';
import { signOns, turnedAway, type SignOnStep } from '#contract/access/sso';
import { failureOf, message, type InputOf } from '#contract/platform/core';
import { t } from '#renderer/core';
import { SignInScreen } from '#renderer/features/sign-in/flow';
import { Alert, Button, Gate, Row, Spinner, Stack } from '#renderer/ui';
import type { BrowserTransport } from './browser-transport.ts';
import { callService } from './call-service.ts';
import { SignedOut } from './SignOutPage.tsx';

type Choice = Omit<InputOf<typeof signOns.proceed>, 'ticket'>;

function Problem({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <Gate title={t('signOn.refused')}>
      <Alert tone="bad">{text}</Alert>
      {children}
    </Gate>
  );
}

export function TurnedAwayPage({ browser }: { browser: BrowserTransport }): ReactNode {
  const query = new URLSearchParams(location.search);
  const company = query.get('company');
  useEffect(() => {
    if (company) browser.showCompany(company).catch(() => undefined);
  }, [browser, company]);
  const error = turnedAway.find((name) => name === query.get('error')) ?? 'signOnExpired';
  return <Problem text={message('errors', error)} />;
}

export function SignOnPage({
  browser,
  ticket,
}: {
  browser: BrowserTransport;
  ticket: string;
}): ReactNode {
  const [application, setApplication] = useState<string | null>(null);
  const [step, setStep] = useState<
    SignOnStep | { state: 'refused'; text: string; isOver: boolean }
  >();
  const [choice, setChoice] = useState<Choice>({});

  useEffect(() => {
    const proceed = async (): Promise<void> => {
      const { companyHostName, applicationName } = await callService(signOns.inspect, { ticket });
      setApplication(applicationName);
      await browser.showCompany(companyHostName);
      const next = await callService(signOns.proceed, { ticket, ...choice });
      if (next.state === 'done' && next.url) location.replace(next.url);
      setStep(next);
    };
    const onSignedIn = (): void => {
      setStep(undefined);
      setChoice({});
    };
    browser.signInFor({ ticket, onSignedIn });
    proceed().catch((error: unknown) => {
      const { message: text, error: name } = failureOf(error);
      setStep({ state: 'refused', text, isOver: name === 'signOnExpired' });
    });
  }, [browser, ticket, choice]);

  const someoneElse = (
    <Button variant="quiet" onPress={() => setStep({ state: 'signInNeeded' })}>
      {t('signOn.someoneElse')}
    </Button>
  );
  switch (step?.state) {
    case 'signInNeeded':
    case 'factorNeeded':
      return (
        <SignInScreen
          summary={t('signOn.summary', { application })}
          firstStep={step.state === 'factorNeeded' ? step : null}
        />
      );
    case 'choiceNeeded':
      return (
        <Gate title={t('signOn.asWhom', { application })} summary={t('signOn.asWhomHint')}>
          <Stack gap={2}>
            {step.people.map(({ uniqueUserId, fullName }) => (
              <Button key={uniqueUserId} onPress={() => setChoice({ actingFor: uniqueUserId })}>
                {t(uniqueUserId === step.ownId ? 'signOn.asSelf' : 'signOn.forOther', { fullName })}
              </Button>
            ))}
          </Stack>
        </Gate>
      );
    case 'confirmationNeeded':
      return (
        <Gate title={t('signOn.confirmSignOut')} summary={t('signOn.confirmSignOutHint')}>
          <Button variant="primary" onPress={() => setChoice({ isConfirmed: true })}>
            {t('shell.signOut')}
          </Button>
        </Gate>
      );
    case 'done':
      // It stays on screen where the address opens a program, and not a page.
      if (step.url)
        return <Gate title={application ?? t('product')} summary={t('signOn.onTheWay')} />;
      return <SignedOut />;
    case 'refused':
      return <Problem text={step.text}>{!step.isOver && someoneElse}</Problem>;
    case undefined:
      return (
        <Gate title={application ?? t('common.loading')}>
          <Row justify="center">
            <Spinner />
          </Row>
        </Gate>
      );
  }
}
