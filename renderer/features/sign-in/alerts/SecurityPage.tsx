import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { users } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { alerts, type SecurityAlert } from '#contract/sign-in/alerts';
import { formatTime, t, textOr, useMay, useOperation, useRows, useWrite } from '#renderer/core';
import { userActions } from '#renderer/features/people/users';
import {
  Alert,
  Button,
  CountFilter,
  DataTable,
  ExportMenu,
  FormDialog,
  notify,
  Page,
  Row,
  TextField,
  TwoLines,
  useForm,
  useTableState,
  type Closable,
  type TableColumn,
} from '#renderer/ui';

function ResolveDialog({ alert, onClose }: Closable<{ alert: SecurityAlert }>): ReactNode {
  const write = useWrite();
  const advice = textOr(`security.advice.${alert.kind}`, '');
  const form = useForm({
    initial: { note: '' },
    async submit({ note }) {
      await write(alerts.resolve, { alertId: alert.alertId, note });
      notify('good', t('security.resolved'));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('security.resolveTitle', { name: alert.user?.fullName ?? alert.about })}
      form={form}
      action={t('security.resolve')}
      onClose={onClose}
    >
      {advice && <Alert tone="caution">{advice}</Alert>}
      <TextField {...form.field('note')} label={t('security.note')} autoFocus />
    </FormDialog>
  );
}

type Task = { kind: 'resolve' | 'unlock'; alert: SecurityAlert };

function Outcome({
  alert,
  begin,
}: {
  alert: SecurityAlert;
  begin: (task: Task) => void;
}): ReactNode {
  const may = useMay();
  const { resolution, user } = alert;
  if (resolution) {
    return (
      <TwoLines note={`${resolution.by} · ${formatTime(resolution.at)}`}>
        {resolution.note ??
          t(user && alert.kind !== 'lastOwnerKept' ? 'security.unlocked' : 'security.ended')}
      </TwoLines>
    );
  }
  return (
    <Row>
      {user?.lock && user.canManage && may(users.setLock) && (
        <Button isSmall onPress={() => begin({ kind: 'unlock', alert })}>
          {t('userActions.unlock.label')}
        </Button>
      )}
      {may(alerts.resolve) && (
        <Button isSmall onPress={() => begin({ kind: 'resolve', alert })}>
          {t('security.resolve')}
        </Button>
      )}
    </Row>
  );
}

const columns: TableColumn<SecurityAlert>[] = [
  {
    header: t('security.person'),
    cell: ({ user, about }) =>
      user ? (
        <TwoLines note={user.userName}>
          <Link to={paths.person(user.uniqueUserId)}>{user.fullName}</Link>
        </TwoLines>
      ) : (
        about
      ),
  },
  {
    header: t('security.what'),
    cell: ({ kind, about, askedBy, address, raisedAt }) => (
      <TwoLines strong note={[formatTime(raisedAt), askedBy, address].filter(Boolean).join(' · ')}>
        {t(`security.kinds.${kind}`, { about })}
      </TwoLines>
    ),
  },
];

export default function SecurityPage(): ReactNode {
  const table = useTableState();
  const state = table.filter('state') === 'resolved' ? 'resolved' : 'open';
  const query = useRows(alerts.list, { state, page: table.page });
  const locked = useOperation(users.counts, {}).data?.locked;
  const [task, setTask] = useState<Task>();
  const onClose = (): void => setTask(undefined);
  const outcome: TableColumn<SecurityAlert> = {
    header: t(state === 'open' ? 'table.actions' : 'security.outcome'),
    cell: (alert) => <Outcome alert={alert} begin={setTask} />,
  };

  return (
    <Page
      title={t('security.title')}
      summary={t('security.summary')}
      actions={<ExportMenu list={alerts.list} filter={{ state }} />}
    >
      <Row justify="between">
        <CountFilter
          label={t('security.show')}
          value={state}
          onChange={(value) => table.setFilter('state', value === 'open' ? '' : value)}
          options={(['open', 'resolved'] as const).map((value) => ({
            value,
            label: t(`security.states.${value}`),
            count: undefined,
          }))}
        />
        {!!locked && (
          <Link to={`${paths.users}?state=locked`}>
            {t('dashboard.attention.kinds.locked', { count: locked })}
          </Link>
        )}
      </Row>
      <DataTable
        label={t('security.title')}
        query={query}
        columns={[...columns, outcome]}
        idOf={(alert) => alert.alertId}
        state={table}
        firstUse={{ icon: ShieldCheck, title: t('security.none'), hint: t('security.noneHint') }}
      />
      {task?.kind === 'resolve' && <ResolveDialog alert={task.alert} onClose={onClose} />}
      {task?.kind === 'unlock' && task.alert.user && (
        <userActions.unlock.Dialog people={[task.alert.user]} onClose={onClose} />
      )}
    </Page>
  );
}
