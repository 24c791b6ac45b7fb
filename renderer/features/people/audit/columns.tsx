import type { AuditRecord } from '#contract/people/audit';
import { formatTime, t } from '#renderer/core';
import { Note, Pill, Row, Stack, Text, type TableColumn } from '#renderer/ui';
import { describeEvent, describeParticulars } from './describe.ts';

export const columns = {
  time: {
    header: t('audit.time'),
    noWrap: true,
    cell: ({ at }) => <Note>{formatTime(at, 'second')}</Note>,
  },
  event: {
    header: t('audit.event'),
    namesRow: true,
    cell: (record) => (
      <Stack gap={0}>
        <Row>
          <Text strong>{describeEvent(record)}</Text>
          {record.outcome === 'failure' && <Pill tone="bad">{t('audit.refused')}</Pill>}
        </Row>
        <Note>{describeParticulars(record)}</Note>
      </Stack>
    ),
  },
  timeAndActor: {
    header: t('audit.timeAndActor'),
    cell: ({ at, actorName }) => (
      <Stack gap={0}>
        <Text small>{formatTime(at, 'second')}</Text>
        <Note>{actorName}</Note>
      </Stack>
    ),
  },
  subject: { header: t('audit.subject'), cell: ({ subjectName }) => subjectName },
  actor: { header: t('audit.actor'), cell: ({ actorName }) => actorName },
  address: {
    header: t('audit.address'),
    cell: ({ station, sourceIp }) => (
      <Stack gap={0}>
        <Text small>{station}</Text>
        <Note>{sourceIp}</Note>
      </Stack>
    ),
  },
} satisfies Record<string, TableColumn<AuditRecord>>;
