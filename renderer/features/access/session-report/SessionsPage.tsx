import { Activity } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ipAddress, lanyardItself } from '#contract/access/applications';
import { sessionKind, sessionReport, type Session } from '#contract/access/session-report';
import { message } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { formatTime, t, textOr, useMay, useRows, useWrite } from '#renderer/core';
import { useApplicationOptions } from '#renderer/features/access/applications';
import {
  ActionsMenu,
  Button,
  Columns,
  ConfirmDialog,
  DataTable,
  ExportMenu,
  notify,
  Page,
  Pill,
  SearchBox,
  SelectField,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';

type Task = { name: 'one' | 'person'; session: Session } | { name: 'matching' };

const anywhere = 'any';

const placeOf = ({ application, kind }: Session): string =>
  application ?? t(`sessionReport.kinds.${kind}`);

const columns: TableColumn<Session>[] = [
  {
    header: t('signInLog.person'),
    cell: ({ fullName, userName, actingFor }) => (
      <TwoLines strong note={actingFor ? t('sessionReport.actingFor', { actingFor }) : userName}>
        {fullName}
      </TwoLines>
    ),
  },
  {
    header: t('sessionReport.signedInTo'),
    cell: (session) => (
      <TwoLines
        note={session.factors.map((name) => textOr(`factors.names.${name}`, name)).join(' + ')}
      >
        {placeOf(session)}
      </TwoLines>
    ),
  },
  {
    header: t('signInLog.where'),
    cell: ({ address, station, browser }) => (
      <TwoLines note={station ?? browser}>{address}</TwoLines>
    ),
  },
  {
    header: t('sessionReport.started'),
    noWrap: true,
    cell: ({ startedAt, activeAt }) => (
      <TwoLines note={t('methods.lastUsed', { time: formatTime(activeAt) })}>
        {formatTime(startedAt)}
      </TwoLines>
    ),
  },
];

export default function SessionsPage(): ReactNode {
  const write = useWrite();
  const mayEnd = useMay()(sessionReport.end);
  const state = useTableState();
  const [search, place] = [state.filter('search'), state.filter('in')];
  const [address, kind] = [ipAddress.safeParse(search).data, sessionKind.safeParse(place).data];
  const filter = {
    ...(address ? { address } : { search }),
    ...(kind ? { kind } : { applicationId: place || undefined }),
  };
  const query = useRows(sessionReport.list, { ...filter, page: state.page }, { everyMs: 30_000 });
  const applications = useApplicationOptions('oidc').filter(({ value }) => value !== lanyardItself);
  const [task, setTask] = useState<Task>();
  const isNarrowed = Boolean(search.trim() || place);

  const end = async (chosen: Task): Promise<void> => {
    if (chosen.name === 'matching') {
      const matching = isNarrowed ? filter : { isEveryone: true as const };
      const { ended, leftAbove } = await write(sessionReport.endMatching, matching);
      notify('good', t('sessionReport.ended', { count: ended }));
      if (leftAbove > 0) notify('bad', t('sessionReport.leftAbove', { count: leftAbove }));
      return;
    }
    const { sessionId, uniqueUserId, fullName } = chosen.session;
    if (chosen.name === 'one') await write(sessionReport.end, { sessionId });
    else await write(sessions.endAll, { uniqueUserIdList: [uniqueUserId] });
    notify('good', t(`sessionReport.${chosen.name}.done`, { fullName }));
  };
  const actionsColumn: TableColumn<Session> = {
    header: t('sessionReport.actions'),
    noWrap: true,
    cell: (session) =>
      session.isCurrent ? (
        <Pill tone="info">{t('sessionReport.own')}</Pill>
      ) : (
        <ActionsMenu
          label={t('sessionReport.actionsFor', { name: session.fullName, place: placeOf(session) })}
          actions={(['one', 'person'] as const).map((name) => ({
            label: t(`sessionReport.${name}.action`),
            run: () => setTask({ name, session }),
          }))}
        />
      ),
  };
  const actions = (
    <>
      <ExportMenu list={sessionReport.list} filter={filter} />
      {mayEnd && (
        <Button isDisabled={!query.data?.total} onPress={() => setTask({ name: 'matching' })}>
          {t(isNarrowed ? 'sessionReport.endMatching' : 'sessionReport.endEveryone')}
        </Button>
      )}
    </>
  );
  const named = task &&
    'session' in task && { fullName: task.session.fullName, place: placeOf(task.session) };

  return (
    <Page
      title={message('menu', 'sessionReport')}
      summary={t('sessionReport.summary')}
      actions={actions}
    >
      <Columns>
        <SearchBox
          label={t('sessionReport.search')}
          placeholder={t('sessionReport.searchHint')}
          {...state.search}
        />
        <SelectField
          label={t('sessionReport.signedInTo')}
          hidesLabel
          value={place || anywhere}
          onChange={(value) => state.setFilter('in', value === anywhere ? '' : value)}
          options={[
            { value: anywhere, label: t('sessionReport.anywhere') },
            ...sessionKind.options.map((value) => ({
              value,
              label: t(`sessionReport.kinds.${value}`),
            })),
            ...applications,
          ]}
        />
      </Columns>
      <DataTable
        label={message('menu', 'sessionReport')}
        query={query}
        columns={mayEnd ? [...columns, actionsColumn] : columns}
        idOf={({ sessionId }) => sessionId}
        state={state}
        firstUse={{ icon: Activity, title: t('sessionReport.none') }}
      />
      {task && (
        <ConfirmDialog
          title={t(`sessionReport.${task.name}.title`, { ...named, total: query.data?.total })}
          action={t(`sessionReport.${task.name}.action`)}
          isDanger
          onClose={() => setTask(undefined)}
          onConfirm={() => end(task)}
        >
          {t(`sessionReport.${task.name}.body`)} {t('sessionReport.applicationsKeepOwn')}
        </ConfirmDialog>
      )}
    </Page>
  );
}
