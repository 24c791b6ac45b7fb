import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImportReport, RowExample } from '../../../contract/imports/index.ts';
import { t } from '../../core/index.ts';
import { Button, Text, TwoLines, useSaveFile, type TableColumn } from '../../ui/index.ts';
import { Outcomes } from './Outcomes.tsx';

const person: TableColumn<RowExample> = {
  id: 'person',
  header: t('users.person'),
  cell: ({ fullName, userName }) => (
    <TwoLines strong note={fullName && userName}>
      {fullName || userName || '—'}
    </TwoLines>
  ),
};

export function ReportView({
  report,
  isPreview,
}: {
  report: ImportReport;
  isPreview: boolean;
}): ReactNode {
  const save = useSaveFile();
  const { newGroups, refusedFile } = report;
  const action = refusedFile && (
    <Button icon={Download} onPress={() => void save(refusedFile)}>
      {t('imports.saveRefused')}
    </Button>
  );
  const remark = newGroups.length > 0 && (
    <Text muted>
      {t(`imports.${isPreview ? 'will' : 'did'}.groups`, { names: newGroups.join('; ') })}
    </Text>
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
