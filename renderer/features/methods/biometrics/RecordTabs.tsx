import type { UseQueryResult } from '@tanstack/react-query';
import { FileCheck, FileX, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { biometrics, type Consent, type Receipt } from '#contract/methods/biometrics';
import { formatTime, t, useRows } from '#renderer/core';
import {
  DataTable,
  ExportMenu,
  Pill,
  Row,
  SearchBox,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { ConsentDialog, ReceiptDialog } from './RecordDialogs.tsx';

interface RecordTableProps<Kept> {
  name: 'consents' | 'receipts';
  icon: LucideIcon;
  query: UseQueryResult<{ rows: Kept[]; total: number }>;
  columns: TableColumn<Kept>[];
  idOf: (record: Kept) => string;
  dialogFor: (record: Kept, onClose: () => void) => ReactNode;
}

function useFilter(): { search: string; page: number } {
  const state = useTableState();
  return { search: state.filter('search'), page: state.page };
}

function RecordTable<Kept extends Consent | Receipt>({
  name,
  icon,
  columns,
  dialogFor,
  ...table
}: RecordTableProps<Kept>): ReactNode {
  const state = useTableState();
  const search = state.filter('search');
  const [opened, setOpened] = useState<Kept>();
  const person: TableColumn<Kept> = {
    header: t('biometrics.records.person'),
    cell: ({ fullName, userName }) => (
      <TwoLines strong note={userName}>
        {fullName}
      </TwoLines>
    ),
  };
  return (
    <>
      <Row justify="between">
        <SearchBox
          label={t('biometrics.records.search')}
          placeholder={t('biometrics.records.search')}
          {...state.search}
        />
        <ExportMenu list={biometrics[name]} filter={{ search }} />
      </Row>
      <DataTable
        {...table}
        label={t(`biometrics.tabs.${name}`)}
        columns={[person, ...columns]}
        pager={state.numberedPager}
        onOpen={setOpened}
        onReset={search ? () => state.setFilter('search', '') : undefined}
        firstUse={{
          icon: icon,
          title: t(`biometrics.records.none.${name}`),
          hint: t(`biometrics.records.noneHint.${name}`),
        }}
      />
      {opened && dialogFor(opened, () => setOpened(undefined))}
    </>
  );
}

const consentColumns = (): TableColumn<Consent>[] => [
  {
    header: t('bio.record.signedAt'),
    cell: ({ signedAt, station }) => <TwoLines note={station}>{formatTime(signedAt)}</TwoLines>,
  },
  {
    header: t('consent.notice'),
    cell: ({ language, version }) => (
      <TwoLines note={t(`messaging.templates.languages.${language}`)}>
        {t('consent.version', { version })}
      </TwoLines>
    ),
  },
  {
    header: t('stations.status'),
    cell: ({ endedBecause }) => (
      <Pill tone={endedBecause ? 'neutral' : 'good'}>
        {endedBecause ? t(`bio.reasons.${endedBecause}`) : t('biometrics.records.inForce')}
      </Pill>
    ),
  },
];

const receiptColumns = (): TableColumn<Receipt>[] => [
  { header: t('bio.record.template'), cell: ({ part }) => t(`bio.parts.${part}`) },
  {
    header: t('bio.record.destroyedAt'),
    cell: ({ destroyedAt, destroyedBy }) => (
      <TwoLines note={destroyedBy}>{formatTime(destroyedAt)}</TwoLines>
    ),
  },
  { header: t('bio.record.reason'), cell: ({ reason }) => t(`bio.reasons.${reason}`) },
];

export function ConsentsTab(): ReactNode {
  return (
    <RecordTable<Consent>
      name="consents"
      icon={FileCheck}
      query={useRows(biometrics.consents, useFilter())}
      columns={consentColumns()}
      idOf={({ consentId }) => consentId}
      dialogFor={(consent, onClose) => <ConsentDialog consent={consent} onClose={onClose} />}
    />
  );
}

export function ReceiptsTab(): ReactNode {
  return (
    <RecordTable<Receipt>
      name="receipts"
      icon={FileX}
      query={useRows(biometrics.receipts, useFilter())}
      columns={receiptColumns()}
      idOf={({ receiptId }) => receiptId}
      dialogFor={(receipt, onClose) => <ReceiptDialog receipt={receipt} onClose={onClose} />}
    />
  );
}
