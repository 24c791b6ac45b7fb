import { useState, type ReactNode } from 'react';
import {
  callsByType,
  directories,
  lineOutcomes,
  syncStatus,
  type Directory,
  type RunDetails,
  type SyncLine,
  type SyncOutcome,
} from '#contract/sync/directories';
import { formatTime, t, useMay, useOperation, usePolling, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  CountFilter,
  Dialog,
  Form,
  Loaded,
  Note,
  notifyFailure,
  Progress,
  Row,
  RowsTable,
  Stack,
  Text,
  useForm,
  type TableColumn,
} from '#renderer/ui';
import { isRehearsal, RunStatus } from './describe.tsx';

const columns: TableColumn<SyncLine & { index: number }>[] = [
  { header: t('directories.person'), cell: ({ name }) => name },
  { header: t('imports.note'), cell: ({ note }) => note },
];

const firstShown = 8;

function Lines({ run }: { run: RunDetails }): ReactNode {
  const counts = { ...run.counts, keptOut: run.keptOut };
  const present = lineOutcomes.filter((outcome) => counts[outcome] > 0);
  const mostPressing =
    present.find((one) => one === 'deactivated') ?? present.find((one) => one === 'problem');
  const [outcome, setOutcome] = useState<SyncOutcome | undefined>(mostPressing ?? present[0]);
  const [limit, setLimit] = useState(firstShown);
  if (!outcome) return !run.problem && <Alert tone="good">{t('directories.upToDate')}</Alert>;

  const labelOf = (one: SyncOutcome): string =>
    t(`directories.${isRehearsal(run) ? 'would' : 'did'}.${one}`);
  const kept = run.lines
    .filter((line) => line.outcome === outcome)
    .map((line, index) => ({ ...line, index }));
  const items = kept.slice(0, limit);
  return (
    <>
      <CountFilter
        label={t('users.show')}
        value={outcome}
        onChange={setOutcome}
        options={present.map((value) => ({
          value,
          label: labelOf(value),
          count: counts[value],
        }))}
      />
      <Card isFlush>
        <RowsTable label={labelOf(outcome)} {...{ columns, items }} idOf={({ index }) => index} />
      </Card>
      {items.length < counts[outcome] && (
        <Row>
          <Text muted>{t('imports.firstOf', { shown: items.length, total: counts[outcome] })}</Text>
          {items.length < kept.length && (
            <Button isSmall variant="quiet" onPress={() => setLimit(Infinity)}>
              {t('imports.showMore')}
            </Button>
          )}
        </Row>
      )}
    </>
  );
}

interface RunDialogProps {
  directory: Directory;
  runId: string;
  /** Given another run's id, to follow that one instead. */
  onClose: (next?: string) => void;
}

function Result({ run, directory, onClose }: RunDialogProps & { run: RunDetails }): ReactNode {
  const write = useWrite();
  const { directoryId, connection, lastSync } = directory;
  const { sync } = callsByType[connection.type];
  const mayRelease = run.isHeld && run.runId === lastSync?.runId;
  const mayGoOn =
    useMay()(sync) &&
    (mayRelease || (run.kind === 'preview' && run.status <= syncStatus.partiallySynced));
  const form = useForm({
    initial: {},
    submit: async () =>
      onClose(
        (await write(sync, { directoryId, releases: mayRelease ? run.runId : undefined })).runId,
      ),
  });
  const actions = (
    <Row justify="end">
      <Button onPress={() => onClose()}>{t('common.close')}</Button>
      {mayGoOn && (
        <Button
          type="submit"
          variant={mayRelease ? 'danger' : 'primary'}
          isPending={form.isPending}
        >
          {mayRelease
            ? t('directories.release', { count: run.counts.deactivated })
            : t('directories.syncNow')}
        </Button>
      )}
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      <Row>
        <RunStatus run={run} />
        <Text muted>
          {t('directories.ran', {
            time: formatTime(run.startedAt),
            name: run.startedBy,
            read: run.read,
          })}
        </Text>
      </Row>
      {run.problem && (
        <Alert tone={run.status > syncStatus.partiallySynced ? 'bad' : 'caution'}>
          {run.problem}
        </Alert>
      )}
      <Lines run={run} />
    </Form>
  );
}

/** Follows a run to its end. Closing it stops nothing. */
export function RunDialog(props: RunDialogProps): ReactNode {
  const { directory, runId, onClose } = props;
  const { directoryId, running } = directory;
  const write = useWrite();
  const query = useOperation(directories.run, { runId });
  usePolling(() => query.refetch({ cancelRefetch: false }), !query.data?.endedAt, 500);
  const done = running?.done ?? 0;
  return (
    <Dialog
      title={t(`directories.runKinds.${query.data?.kind ?? 'sync'}`)}
      onClose={() => onClose()}
      isWide
    >
      <Loaded query={query}>
        {(run) =>
          run.endedAt ? (
            <Result {...props} run={run} />
          ) : (
            <Stack>
              <Progress
                label={
                  running?.total
                    ? t('directories.working')
                    : t('directories.reading', { count: done })
                }
                done={done}
                total={running?.total ?? null}
                onCancel={() =>
                  void write(directories.cancel, { directoryId }).catch(notifyFailure)
                }
              />
              <Note>{t('directories.goesOn')}</Note>
            </Stack>
          )
        }
      </Loaded>
    </Dialog>
  );
}
