import { ArrowLeftRight, Play } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { applications } from '#contract/access/applications';
import { scim, type Provisioning } from '#contract/sync/scim';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import { applicationPath } from '#renderer/features/access/applications';
import {
  Alert,
  Button,
  Card,
  Columns,
  ConfirmDialog,
  Details,
  EmptyState,
  Loaded,
  notify,
  notifyFailure,
  Page,
} from '#renderer/ui';
import { ConnectionDialog } from './ConnectionDialog.tsx';
import { LogCard } from './LogCard.tsx';
import { MappingCard } from './MappingCard.tsx';
import { describeSent, StatePill } from './StatePill.tsx';

const progressEveryMs = 2000;

function ProvisioningView({ provisioning }: { provisioning: Provisioning }): ReactNode {
  const [write, may, navigate] = [useWrite(), useMay(), useNavigate()];
  const [task, setTask] = useState<'connect' | 'remove' | null>(null);
  const { applicationId, name, url, state, lastRunAt, nextTryAt, problem } = provisioning;
  const close = (): void => setTask(null);
  const start = (): void =>
    void write(scim.start, { applicationId }).then(
      () => notify('good', t('scim.out.started', { name })),
      notifyFailure,
    );

  const actions = (
    <>
      {may(applications.get) && (
        <Button onPress={() => void navigate(applicationPath(applicationId))}>
          {t('scim.out.assign')}
        </Button>
      )}
      {url && state !== 'off' && may(scim.start) && (
        <Button variant="primary" icon={Play} onPress={start}>
          {t('scim.out.start')}
        </Button>
      )}
    </>
  );
  const changes = may(scim.save) && (
    <>
      <Button isSmall onPress={() => setTask('remove')}>
        {t('scim.remove.action')}
      </Button>
      <Button isSmall onPress={() => setTask('connect')}>
        {t('common.edit')}
      </Button>
    </>
  );
  const facts: [string, ReactNode][] = [
    [t('scim.status'), <StatePill key="state" state={state} />],
    [t('scim.connection.url'), url],
    [t('scim.out.there'), describeSent(provisioning)],
    [
      t('scim.connection.groups'),
      t(provisioning.sendsGroups ? 'scim.connection.sent' : 'scim.mapping.fields.none'),
    ],
    [t('scim.out.lastRun'), lastRunAt && formatTime(lastRunAt)],
  ];

  return (
    <Page title={name} summary={t('scim.out.summary')} actions={actions}>
      {nextTryAt && (
        <Alert tone="bad">
          {problem} {t('scim.out.nextTry', { time: formatTime(nextTryAt) })}
        </Alert>
      )}
      {url ? (
        <>
          <Columns>
            <Card title={t('scim.connection.title')} actions={changes}>
              <Details items={facts} />
            </Card>
            <MappingCard applicationId={applicationId} />
          </Columns>
          <LogCard applicationId={applicationId} />
        </>
      ) : (
        <Card>
          <EmptyState
            icon={ArrowLeftRight}
            title={t('scim.out.notSetUp')}
            hint={t('scim.out.notSetUpHint')}
          >
            {may(scim.save) && (
              <Button variant="primary" onPress={() => setTask('connect')}>
                {t('scim.out.setUp')}
              </Button>
            )}
          </EmptyState>
        </Card>
      )}
      {task === 'connect' && <ConnectionDialog provisioning={provisioning} onClose={close} />}
      {task === 'remove' && (
        <ConfirmDialog
          title={t('scim.remove.title', { name })}
          action={t('scim.remove.action')}
          isDanger
          onClose={close}
          onConfirm={() => write(scim.remove, { applicationId })}
        >
          {t('scim.remove.body')}
        </ConfirmDialog>
      )}
    </Page>
  );
}

export default function ProvisioningPage(): ReactNode {
  const { id: applicationId = '' } = useParams();
  const query = useOperation(scim.provisioning, { applicationId });
  const { data, refetch } = query;
  // A run makes news only when it ends, and a first one may be long.
  useEffect(() => {
    if (data?.state !== 'running') return undefined;
    const timer = setInterval(() => void refetch(), progressEveryMs);
    return () => clearInterval(timer);
  }, [data?.state, refetch]);
  return (
    <Loaded query={query}>
      {(provisioning) => <ProvisioningView key={applicationId} provisioning={provisioning} />}
    </Loaded>
  );
}
