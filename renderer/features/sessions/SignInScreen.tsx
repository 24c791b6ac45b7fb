import { useState, type ReactNode } from 'react';
import type { Failure } from '../../../contract/core/index.ts';
import { desktop } from '../../../contract/desktop/index.ts';
import { t, useCall, useConsoleState } from '../../core/index.ts';
import { Alert, Button, Form, Gate, Row, Text, TextField, useForm } from '../../ui/index.ts';
import { OpenStepScreen, TapPrompt, useSignInSteps } from './steps.tsx';

function ServerLine({ address }: { address: string }): ReactNode {
  const call = useCall();
  const [isAsking, setAsking] = useState(false);
  return (
    <Row>
      <Text muted small>
        {t(isAsking ? 'signIn.forgetServer' : 'signIn.server', { address })}
      </Text>
      <Button variant="quiet" isSmall onPress={() => setAsking(!isAsking)}>
        {t(isAsking ? 'common.cancel' : 'signIn.changeServer')}
      </Button>
      {isAsking && (
        <Button variant="danger" isSmall onPress={() => void call(desktop.forgetServer, {})}>
          {t('signIn.forget')}
        </Button>
      )}
    </Row>
  );
}

export function SignInScreen({ ended }: { ended?: Failure | undefined }): ReactNode {
  const call = useCall();
  const { serverAddress, companyName } = useConsoleState();
  const form = useForm({
    initial: { companyHostName: '', userName: '', password: '' },
    async submit({ companyHostName, ...credentials }): Promise<void> {
      moveTo(null);
      const signingIn = call(desktop.signIn, {
        ...credentials,
        companyHostName: companyHostName || undefined,
      });
      moveTo(await signingIn.finally(() => form.set({ password: '' })));
    },
  });
  const { step, problem, moveTo } = useSignInSteps({
    companyHostName: form.values.companyHostName || undefined,
    firstProblem: ended?.message,
  });

  if (step) return <OpenStepScreen key={step.flowId} step={step} onStep={moveTo} />;
  return (
    <Gate
      title={companyName ?? t('signIn.welcome')}
      summary={t('signIn.summary')}
      footer={serverAddress && <ServerLine address={serverAddress} />}
    >
      {problem && <Alert tone="bad">{problem}</Alert>}
      <Form
        form={form}
        actions={
          <Button type="submit" variant="primary" isPending={form.isPending}>
            {t('signIn.action')}
          </Button>
        }
      >
        {!companyName && (
          <TextField {...form.field('companyHostName')} label={t('signIn.company')} autoFocus />
        )}
        <TextField
          {...form.field('userName')}
          label={t('person.userName')}
          autoFocus={!!companyName}
        />
        <TextField
          {...form.field('password')}
          label={t('factors.names.password')}
          type="password"
        />
      </Form>
      <TapPrompt>{t('signIn.orTap')}</TapPrompt>
    </Gate>
  );
}
