import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { rowOutcomes, type ImportReport, type RowExample } from '#contract/people/imports';
import { defaultPageSize } from '#contract/platform/core';
import { type StoredFile } from '#contract/platform/jobs';
import { t } from '#renderer/core';
import {
  Button,
  Card,
  CountFilter,
  Row,
  RowsTable,
  Text,
  useSaveFile,
  type TableColumn,
} from '#renderer/ui';

interface OutcomesProps<Example> {
  report: { counts: ImportReport['counts']; examples: Example[] };
  isPreview: boolean;
  /** The column that says whom or what a row is about. */
  subject: TableColumn<Example>;
  action?: ReactNode;
  remark?: ReactNode;
}

/** How many rows of a file had each outcome, and the first of those that had the chosen one. */
export function Outcomes<Example extends Pick<RowExample, 'line' | 'outcome' | 'note'>>({
  report: { counts, examples },
  isPreview,
  subject,
  action,
  remark,
}: OutcomesProps<Example>): ReactNode {
  const columns: TableColumn<Example>[] = [
    { header: t('imports.line'), noWrap: true, cell: (row) => row.line },
    { ...subject, namesRow: true },
    { header: t('imports.note'), isWide: true, cell: (row) => row.note },
  ];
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
        {action}
      </Row>
      {remark}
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

export function SaveRefused({ file }: { file: StoredFile }): ReactNode {
  const save = useSaveFile();
  return (
    <Button icon={Download} onPress={() => void save(file)}>
      {t('imports.saveRefused')}
    </Button>
  );
}
