import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { defaultPageSize } from '../../../contract/core/index.ts';
import {
  rowOutcomes,
  type ImportReport,
  type RowExample,
} from '../../../contract/imports/index.ts';
import { t } from '../../core/index.ts';
import {
  Button,
  Card,
  CountFilter,
  Row,
  RowsTable,
  Text,
  TwoLines,
  useSaveFile,
  type TableColumn,
} from '../../ui/index.ts';

const columns: TableColumn<RowExample>[] = [
  { id: 'line', header: t('imports.line'), noWrap: true, cell: (row) => row.line },
  {
    id: 'person',
    header: t('users.person'),
    namesRow: true,
    cell: ({ fullName, userName }) => (
      <TwoLines strong note={fullName && userName}>
        {fullName || userName || '—'}
      </TwoLines>
    ),
  },
  { id: 'note', header: t('imports.note'), isWide: true, cell: (row) => row.note },
];

export function ReportView({
  report,
  isPreview,
}: {
  report: ImportReport;
  isPreview: boolean;
}): ReactNode {
  const save = useSaveFile();
  const { counts, examples, newGroups, refusedFile } = report;
  const mostPressing =
    counts.refused > 0 ? 'refused' : rowOutcomes.find((name) => counts[name] > 0);
  const [outcome, setOutcome] = useState(mostPressing ?? 'created');
  const [limit, setLimit] = useState(defaultPageSize / 2);
  const matching = examples.filter((row) => row.outcome === outcome);
  const rows = matching.slice(0, limit);
  const tense = isPreview ? 'will' : 'did';

  return (
    <>
      <Row justify="between">
        <CountFilter
          label={t('users.show')}
          value={outcome}
          onChange={setOutcome}
          options={rowOutcomes.map((value) => ({
            value,
            label: t(`imports.${tense}.${value}`),
            count: counts[value],
          }))}
        />
        {refusedFile && (
          <Button icon={Download} onPress={() => void save(refusedFile)}>
            {t('imports.saveRefused')}
          </Button>
        )}
      </Row>
      {newGroups.length > 0 && (
        <Text muted>{t(`imports.${tense}.groups`, { names: newGroups.join('; ') })}</Text>
      )}
      {rows.length > 0 && (
        <Card isFlush>
          <RowsTable
            label={t(`imports.${tense}.${outcome}`)}
            columns={columns}
            idOf={(row) => row.line}
            items={rows}
          />
        </Card>
      )}
      {rows.length < counts[outcome] && (
        <Row>
          <Text muted>{t('imports.firstOf', { shown: rows.length, total: counts[outcome] })}</Text>
          {rows.length < matching.length && (
            <Button variant="quiet" isSmall onPress={() => setLimit(Infinity)}>
              {t('imports.showMore')}
            </Button>
          )}
        </Row>
      )}
    </>
  );
}
