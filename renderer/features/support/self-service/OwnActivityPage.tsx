import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { selfService, type Activity } from '#contract/support/self-service';
import { formatTime, t, textOr, useRows } from '#renderer/core';
import {
  DataTable,
  Page,
  Pill,
  Row,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';

function What({
  activity: { event, outcome, factors, application, by },
}: {
  activity: Activity;
}): ReactNode {
  const given = factors.map((factor) => textOr(`factors.names.${factor}`, factor)).join(' + ');
  return (
    <Row>
      <TwoLines
        strong
        note={[given, application, by && t('own.by', { name: by })].filter(Boolean).join(' · ')}
      >
        {textOr(`own.events.${event}`, event)}
      </TwoLines>
      {outcome === 'failure' && <Pill tone="bad">{t('own.refused')}</Pill>}
    </Row>
  );
}

export default function OwnActivityPage(): ReactNode {
  const state = useTableState();
  const query = useRows(selfService.activity, { before: state.before });
  const title = message('menu', 'ownActivity');
  const columns: TableColumn<Activity>[] = [
    { header: t('own.what'), cell: (activity) => <What activity={activity} /> },
    {
      header: t('own.whenAndWhere'),
      cell: ({ at, station, address }) => (
        <TwoLines note={station ?? address}>{formatTime(at)}</TwoLines>
      ),
    },
  ];
  return (
    <Page title={title} summary={t('own.activitySummary')} isNarrow>
      <DataTable
        label={title}
        query={query}
        columns={columns}
        idOf={(activity) => activity.sequence}
        pager={state.keyedPager}
        onReset={state.reset}
        firstUse={{ icon: History, title: t('own.noActivity') }}
      />
    </Page>
  );
}
