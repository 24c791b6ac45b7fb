import type { ReactNode } from 'react';
import { Navigate, useLocation, useNavigate, useParams } from 'react-router-dom';
import type { LauncherEntry } from '#contract/access/launcher';
import { errors, paths, type Failure } from '#contract/platform/core';
import { decodedRequest, t, useOperator } from '#renderer/core';
import { ConfirmIdentity } from '#renderer/features/sign-in/flow';
import {
  Alert,
  Button,
  Card,
  Details,
  Form,
  FormActions,
  Page,
  Row,
  Spinner,
  Stack,
  Text,
} from '#renderer/ui';
import { CredentialFields, useCredentialForm } from './credential.tsx';
import styles from './Launcher.module.css';
import { readRequest } from './request.ts';
import { useLaunch } from './use-launch.ts';

interface Ways {
  retry: () => void;
  leave: () => void;
}

function FirstCredential({ entry, retry, leave }: Ways & { entry: LauncherEntry }): ReactNode {
  const form = useCredentialForm(entry, retry);
  const actions = (
    <FormActions form={form} action={t('launcher.credential.saveAndOpen')} onCancel={leave} />
  );
  return (
    <Form form={form} actions={actions}>
      <CredentialFields entry={entry} form={form} />
    </Form>
  );
}

function Failed({ failure, retry, leave }: Ways & { failure: Failure }): ReactNode {
  return (
    <Stack>
      <Alert tone="bad">
        <Stack gap={1}>
          <Text strong>{t('launcher.failed')}</Text>
          {failure.message}
        </Stack>
      </Alert>
      <Details
        items={[
          [t('errorPage.code'), String(errors[failure.error][1])],
          [t('errorPage.type'), failure.error],
        ]}
      />
      <Row justify="end">
        <Button onPress={retry}>{t('common.retry')}</Button>
        <Button variant="primary" onPress={leave}>
          {t('launcher.back')}
        </Button>
      </Row>
    </Stack>
  );
}

function Launch({ encoded }: { encoded: string }): ReactNode {
  const navigate = useNavigate();
  const cameFrom: unknown = useLocation().state;
  const back = typeof cameFrom === 'string' ? cameFrom : paths.launcher;
  const { uniqueUserId } = useOperator().user;
  const { phase, retry } = useLaunch(readRequest(decodedRequest(encoded), uniqueUserId));
  const ways = { retry, leave: () => void navigate(back, { replace: true }) };

  if (phase.name === 'done') return <Navigate to={back} replace />;
  return (
    <Page
      title={phase.name === 'credentialNeeded' ? phase.entry.name : t('launcher.opening')}
      isNarrow
    >
      <Card>
        {phase.name === 'working' && (
          <div role="status" className={styles.waiting}>
            <Row justify="center">
              <Spinner />
              <Text muted>{t('launcher.processing')}</Text>
            </Row>
          </div>
        )}
        {phase.name === 'credentialNeeded' && <FirstCredential entry={phase.entry} {...ways} />}
        {phase.name === 'proofNeeded' && (
          <Stack>
            <p>{t('launcher.proofNeeded')}</p>
            <ConfirmIdentity
              challenges={phase.challenges}
              onEnd={(isProven) => (isProven ? retry() : ways.leave())}
            />
          </Stack>
        )}
        {phase.name === 'failed' && <Failed failure={phase.failure} {...ways} />}
      </Card>
    </Page>
  );
}

export default function LaunchPage(): ReactNode {
  const { request } = useParams();
  if (!request) return <Navigate to={paths.launcher} replace />;
  return <Launch key={request} encoded={request} />;
}
