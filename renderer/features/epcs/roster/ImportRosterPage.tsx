import type { ReactNode } from 'react';
import { epcs, prescriberImportReport, type PrescriberImportReport } from '#contract/epcs';
import { paths } from '#contract/platform/core';
import { t } from '#renderer/core';
import { ListImporter, type ListKind } from '#renderer/features/people/imports';
import { Page, TwoLines } from '#renderer/ui';

const kind: ListKind<PrescriberImportReport['examples'][number]> = {
  report: prescriberImportReport,
  subject: {
    header: t('roster.prescriber'),
    noWrap: true,
    cell: ({ userName, dea }) => (
      <TwoLines strong note={dea}>
        {userName || '—'}
      </TwoLines>
    ),
  },
  runLabel: (count) => t('roster.import.run', { count }),
  home: { path: paths.prescribers, label: t('roster.import.toRoster') },
};

export default function ImportRosterPage(): ReactNode {
  return (
    <Page title={t('roster.import.title')} summary={t('roster.import.summary')}>
      <ListImporter
        kind={kind}
        operations={epcs}
        title={t('roster.import.drop')}
        hint={t('roster.import.dropHint')}
      />
    </Page>
  );
}
