import type { ReactNode } from 'react';
import type { AuditRecord } from '#contract/people/audit';
import { formatNumber, formatTime, t } from '#renderer/core';
import { Button, Details, Dialog, Pill, Row, Stack } from '#renderer/ui';
import { describeChanges, describeDetails, describeEvent, describeReason } from './describe.ts';
import styles from './RecordDialog.module.css';

export function Changes({ record }: { record: Pick<AuditRecord, 'changes'> }): ReactNode {
  const changes = describeChanges(record);
  if (changes.length === 0) return null;
  return (
    <table className={styles.changes} aria-label={t('audit.changes')}>
      <thead>
        <tr>
          {(['field', 'before', 'after'] as const).map((name) => (
            <th key={name} scope="col">
              {t(`audit.${name}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {changes.map(({ field, before, after }) => (
          <tr key={field}>
            <th scope="row">{field}</th>
            <td data-tone="bad">{before}</td>
            <td data-tone="good">{after}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface RecordDialogProps {
  record: AuditRecord;
  onClose: () => void;
  /** Ways on from this record. */
  children?: ReactNode;
}

export function RecordDialog({ record, onClose, children }: RecordDialogProps): ReactNode {
  const isRefused = record.outcome === 'failure';
  const details = describeDetails(record);
  const items: [string, ReactNode][] = [
    [
      t('audit.outcome'),
      <Pill key="outcome" tone={isRefused ? 'bad' : 'good'}>
        {t(`audit.outcomes.${record.outcome}`)}
      </Pill>,
    ],
    [t('audit.reason'), describeReason(record)],
    [t('audit.time'), formatTime(record.at, 'second')],
    [t('audit.actor'), record.actorName],
    [t('audit.subject'), record.subjectName],
    [t('audit.address'), [record.station, record.sourceIp].filter(Boolean).join(' · ')],
    [
      t('audit.particulars'),
      details.length > 0 && details.map((line) => <div key={line}>{line}</div>),
    ],
    [t('audit.record'), formatNumber(record.sequence)],
  ];
  return (
    <Dialog title={describeEvent(record)} onClose={onClose} isWide>
      <Stack>
        <Details items={items.filter(([, value]) => Boolean(value))} />
        <Changes record={record} />
        <Row justify="end">
          {children}
          <Button variant="primary" onPress={onClose}>
            {t('common.close')}
          </Button>
        </Row>
      </Stack>
    </Dialog>
  );
}
