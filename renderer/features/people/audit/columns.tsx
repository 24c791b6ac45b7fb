import type { AuditRecord } from '#contract/people/audit';
import { formatTime, t } from '#renderer/core';
import { Pill, Row, Stack, Text, type TableColumn } from '#renderer/ui';
import { describeEvent, describeParticulars } from './describe.ts';

export const columns = {
  time: {
    header: t('audit.time'),
    noWrap: true,
    cell: ({ at }) => (
      <Text muted small>
        {formatTime(at, 'second')}
      </Text>
    ),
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
        <Text muted small>
          {describeParticulars(record)}
        </Text>
      </Stack>
    ),
  },
  timeAndActor: {
    header: t('audit.timeAndActor'),
    cell: ({ at, actorName }) => (
      <Stack gap={0}>
        <Text small>{formatTime(at, 'second')}</Text>
        <Text muted small>
          {actorName}
        </Text>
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
        <Text muted small>
          {sourceIp}
        </Text>
      </Stack>
    ),
  },
} satisfies Record<string, TableColumn<AuditRecord>>;
