import type { ReactNode } from 'react';
import { paths } from '../../../../contract/core/index.ts';
import {
  epcs,
  prescriberImportReport,
  type PrescriberImportReport,
} from '../../../../contract/epcs/index.ts';
import { t } from '../../../core/index.ts';
import { Page, TwoLines } from '../../../ui/index.ts';
import { ListImporter, type ListKind } from '../../imports/index.ts';

const kind: ListKind<PrescriberImportReport['examples'][number]> = {
  report: prescriberImportReport,
  subject: {
    id: 'prescriber',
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

export function ImportRosterPage(): ReactNode {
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
