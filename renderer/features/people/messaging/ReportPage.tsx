import { Send } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { messageDays, messaging, type SentMessage } from '#contract/people/messaging';
import { message, paths } from '#contract/platform/core';
import { formatPhone, formatTime, t, useMay, useRows } from '#renderer/core';
import {
  Button,
  DataTable,
  ExportMenu,
  Page,
  Pill,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { reportFilterOf, ReportFilters } from './ReportFilters.tsx';

/** A message that goes through leaves no audit record, so no event says that it has. */
const refreshMs = 3000;

const tones = { waiting: 'caution', sent: 'good', failed: 'bad' } as const;

function progressOf({ nextTryAt, tries }: SentMessage): string | false {
  if (nextTryAt) return t('messaging.report.nextTry', { time: formatTime(nextTryAt, 'second') });
  return tries > 1 && t('messaging.report.tries', { count: tries });
}

const columns: TableColumn<SentMessage>[] = [
  {
    header: t('messaging.report.time'),
    noWrap: true,
    cell: ({ createdAt }) => formatTime(createdAt),
  },
  {
    header: t('messaging.report.to'),
    namesRow: true,
    noWrap: true,
    cell: ({ fullName, to }) => (
      <TwoLines strong note={fullName && formatPhone(to)}>
        {fullName ?? formatPhone(to)}
      </TwoLines>
    ),
  },
  {
    header: t('messaging.report.message'),
    noWrap: true,
    cell: ({ kind, channel }) => (
      <TwoLines note={t(`messaging.channels.${channel}`)}>{t(`messaging.kinds.${kind}`)}</TwoLines>
    ),
  },
  {
    header: t('messaging.report.state'),
    noWrap: true,
    cell: ({ state }) => <Pill tone={tones[state]}>{t(`messaging.report.states.${state}`)}</Pill>,
  },
  {
    header: t('messaging.report.details'),
    isWide: true,
    cell: (sent) => <TwoLines note={progressOf(sent)}>{sent.reason}</TwoLines>,
  },
];

export default function ReportPage(): ReactNode {
  const navigate = useNavigate();
  const may = useMay();
  const state = useTableState();
  const filter = reportFilterOf(state);
  const query = useRows(messaging.report, { ...filter, page: state.page });
  const { refetch } = query;
  useEffect(() => {
    const timer = setInterval(() => void refetch({ cancelRefetch: false }), refreshMs);
    return () => clearInterval(timer);
  }, [refetch]);

  const title = message('menu', 'communications');
  const firstUse = {
    icon: Send,
    title: t('messaging.report.none'),
    hint: t('messaging.report.noneHint'),
    children: may(messaging.providers) && (
      <Button onPress={() => void navigate(paths.messaging)}>
        {t('messaging.report.toProviders')}
      </Button>
    ),
  };
  return (
    <Page
      title={title}
      summary={t('messaging.report.summary', { days: messageDays })}
      actions={<ExportMenu list={messaging.report} filter={filter} />}
    >
      <ReportFilters state={state} />
      <DataTable
        {...{ query, columns, firstUse }}
        label={title}
        idOf={(sent) => sent.messageId}
        state={state}
        onOpen={
          may('users.view')
            ? ({ uniqueUserId }) => uniqueUserId && void navigate(paths.person(uniqueUserId))
            : undefined
        }
      />
    </Page>
  );
}
