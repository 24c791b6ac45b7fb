import type { ReactNode } from 'react';
import type { ImportReport, RowExample } from '#contract/people/imports';
import { t } from '#renderer/core';
import { Alert, Text, TwoLines, type TableColumn } from '#renderer/ui';
import { Outcomes, SaveRefused } from './Outcomes.tsx';

const person: TableColumn<RowExample> = {
  header: t('users.person'),
  cell: ({ fullName, userName }) => (
    <TwoLines strong note={fullName && userName}>
      {fullName || userName || '—'}
    </TwoLines>
  ),
};

const mostPartialShown = 10;

export function ReportView({
  report,
  isPreview,
}: {
  report: ImportReport;
  isPreview: boolean;
}): ReactNode {
  const { newGroups, refusedFile, partial = [] } = report;
  const action = refusedFile && <SaveRefused file={refusedFile} />;
  const groups = newGroups.length > 0 && (
    <Text muted>
      {t(`imports.${isPreview ? 'will' : 'did'}.groups`, { names: newGroups.join('; ') })}
    </Text>
  );
  const remark = (
    <>
      {partial.length > 0 && (
        <Alert tone="caution">
          {partial.slice(0, mostPartialShown).map(({ line, userName, note }) => (
            <div key={line}>{t('imports.partialLine', { line, userName, note })}</div>
          ))}
          {partial.length > mostPartialShown && <div>{t('imports.partialMore')}</div>}
        </Alert>
      )}
      {groups}
    </>
  );
  return (
    <Outcomes
      report={report}
      isPreview={isPreview}
      subject={person}
      action={action}
      remark={remark}
    />
  );
}
