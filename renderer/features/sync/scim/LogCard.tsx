import { RefreshCw, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { scim, scimLogDays, type ScimLogEntry } from '#contract/sync/scim';
import { formatTime, t, textOr, useReload, useRows } from '#renderer/core';
import {
  Button,
  Card,
  Checkbox,
  DataTable,
  ExportMenu,
  Pill,
  SearchBox,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import styles from './Scim.module.css';

/** The next column says whom the id stands for. */
const withoutId = (request: string): string => request.replace(/\/[\da-f-]{36}$/i, '/…');

const tones = { done: 'good', partly: 'caution', failed: 'bad' } as const;

const columnsWith = (
  action: TableColumn<ScimLogEntry>['cell'],
  isPartlyDone: (status: number | null) => boolean,
): TableColumn<ScimLogEntry>[] => [
  { header: t('scim.log.time'), noWrap: true, cell: ({ at }) => formatTime(at) },
  { header: t('scim.log.action'), noWrap: true, cell: action },
  {
    header: t('scim.log.about'),
    isWide: true,
    cell: ({ subject, problem }) =>
      subject ? <TwoLines note={problem}>{subject}</TwoLines> : problem,
  },
  {
    header: t('scim.log.outcome'),
    noWrap: true,
    cell: ({ problem, status }) => {
      const outcome = !problem ? 'done' : isPartlyDone(status) ? 'partly' : 'failed';
      return (
        <Pill tone={tones[outcome]}>
          {t(`scim.log.${outcome}`)} {status}
        </Pill>
      );
    },
  },
];

const columns = {
  in: columnsWith(
    ({ action, party }) => <TwoLines note={party}>{withoutId(action)}</TwoLines>,
    (status) => status !== null && status < 400,
  ),
  out: columnsWith(
    ({ action }) => textOr(`scim.log.actions.${action}`, action),
    () => false,
  ),
};

/** What was sent to an application, or with none, the requests that came in. */
export function LogCard({ applicationId }: { applicationId?: string }): ReactNode {
  const state = useTableState();
  const [direction, list] = applicationId
    ? (['out', scim.sent] as const)
    : (['in', scim.requests] as const);
  const [search, onlyFailures] = [state.filter('search'), !!state.filter('failures')];
  const filter = {
    search,
    onlyFailures,
    page: state.page,
    ...(applicationId && { applicationId }),
  };
  const query = useRows(list, filter);
  const title = t(`scim.log.${direction}.title`);
  const actions = (
    <>
      <Button isSmall icon={RefreshCw} onPress={useReload()}>
        {t('scim.log.refresh')}
      </Button>
      <ExportMenu isSmall list={list} filter={filter} />
    </>
  );
  return (
    <Card title={title} actions={actions} isFlush>
      <div className={styles.filters}>
        <SearchBox
          label={t('scim.log.search')}
          placeholder={t('scim.log.searchHint')}
          {...state.search}
        />
        <Checkbox
          isSelected={onlyFailures}
          onChange={(isOn) => state.setFilter('failures', isOn ? '1' : '')}
        >
          {t('scim.log.onlyFailures')}
        </Checkbox>
      </div>
      <DataTable
        isBare
        label={title}
        query={query}
        columns={columns[direction]}
        idOf={({ position }) => position}
        state={state}
        firstUse={{
          icon: ScrollText,
          title: t(`scim.log.${direction}.none`),
          hint: t('scim.log.kept', { days: scimLogDays }),
        }}
      />
    </Card>
  );
}
