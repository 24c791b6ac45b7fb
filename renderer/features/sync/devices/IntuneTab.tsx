import { CloudDownload, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isLoopback } from '#contract/platform/core';
import type { Job } from '#contract/platform/jobs';
import { intune, intuneEveryHours, type IntuneDetails } from '#contract/sync/devices';
import { usualAddresses } from '#contract/sync/directories';
import {
  formatNumber,
  formatTime,
  t,
  useConsoleState,
  useJob,
  useMay,
  useOperation,
  useWrite,
} from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  Columns,
  ConfirmDialog,
  Details,
  EmptyState,
  FormDialog,
  JobProgress,
  Loaded,
  notify,
  notifyFailure,
  Stack,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

type Connection = NonNullable<IntuneDetails['connection']>;

function ConnectionDialog({ known, onClose }: Closable<{ known: Connection | null }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { tenantId: '', clientId: '', ...usualAddresses.entra, ...known, secret: '' },
    async submit(values) {
      await write(intune.save, values);
      notify('good', t('intune.saved'));
      onClose();
    },
  });
  const field = (name: keyof Connection): ReactNode => (
    <TextField
      {...form.field(name)}
      label={t(`directories.fields.${name}`)}
      autoFocus={name === 'tenantId'}
    />
  );
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('intune.connect')}
      action={t('intune.testAndSave')}
      isWide
    >
      <p>{t('intune.guide')}</p>
      <Columns>
        {field('tenantId')}
        {field('clientId')}
      </Columns>
      <TextField
        {...form.field('secret')}
        type="password"
        label={t('directories.secrets.entra')}
        hint={known ? t('directories.secretKept') : undefined}
      />
      <Columns>
        {field('signInUrl')}
        {field('apiUrl')}
      </Columns>
    </FormDialog>
  );
}

function SyncProgress({ started }: { started: Job }): ReactNode {
  const job = useJob(started);
  return job.state === 'running' && <JobProgress job={job} label={t('intune.syncing')} />;
}

function Connected({
  details: { devices, lastSync, isSyncing },
  connection,
  onEdit,
}: {
  details: IntuneDetails;
  connection: Connection;
  onEdit: () => void;
}): ReactNode {
  const write = useWrite();
  const [job, setJob] = useState<Job | null>(null);
  const [isRemoving, setRemoving] = useState(false);
  const isSimulated = useConsoleState().isDemo && isLoopback(new URL(connection.apiUrl).hostname);
  const sync = (): void => void write(intune.sync, {}).then(setJob, notifyFailure);
  const actions = useMay()(intune.sync) && (
    <>
      <Button isSmall variant="quiet" onPress={() => setRemoving(true)}>
        {t('intune.remove.action')}
      </Button>
      <Button isSmall onPress={onEdit}>
        {t('common.edit')}
      </Button>
      <Button isSmall variant="primary" icon={RefreshCw} isPending={isSyncing} onPress={sync}>
        {t('intune.sync')}
      </Button>
    </>
  );
  return (
    <Card title={t(isSimulated ? 'intune.simulated' : 'intune.title')} actions={actions}>
      <Stack>
        {lastSync?.problem && <Alert tone="bad">{lastSync.problem}</Alert>}
        <Details
          items={[
            [t('directories.fields.tenantId'), connection.tenantId],
            [t('intune.devices'), formatNumber(devices)],
            [
              t('intune.lastSync'),
              lastSync
                ? `${formatTime(lastSync.endedAt)} · ${t(`intune.states.${lastSync.state}`)}`
                : t('intune.never'),
            ],
            [t('intune.changes'), lastSync?.counts && t('intune.counts', lastSync.counts)],
            [t('intune.schedule'), t('intune.every', { hours: intuneEveryHours })],
          ]}
        />
        {job && <SyncProgress key={job.jobId} started={job} />}
      </Stack>
      {isRemoving && (
        <ConfirmDialog
          title={t('intune.remove.title', { tenant: connection.tenantId })}
          action={t('intune.remove.action')}
          isDanger
          onConfirm={() => write(intune.remove, {})}
          onClose={() => setRemoving(false)}
        >
          {t('intune.remove.body')}
        </ConfirmDialog>
      )}
    </Card>
  );
}

export function IntuneTab(): ReactNode {
  const mayManage = useMay()(intune.save);
  const [isEditing, setEditing] = useState(false);
  const edit = (): void => setEditing(true);
  return (
    <Loaded query={useOperation(intune.details, {})}>
      {(details) => (
        <>
          {details.connection ? (
            <Connected details={details} connection={details.connection} onEdit={edit} />
          ) : (
            <Card isFlush>
              <EmptyState icon={CloudDownload} title={t('intune.none')} hint={t('intune.noneHint')}>
                {mayManage && (
                  <Button variant="primary" onPress={edit}>
                    {t('intune.connect')}
                  </Button>
                )}
              </EmptyState>
            </Card>
          )}
          {isEditing && (
            <ConnectionDialog known={details.connection} onClose={() => setEditing(false)} />
          )}
        </>
      )}
    </Loaded>
  );
}
