import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  evidence,
  incidentKind,
  mostFindingsShown,
  type Analysis,
  type IncidentKind,
} from '#contract/epcs';
import { t, useOperation } from '#renderer/core';
import { recordColumns } from '#renderer/features/people/audit';
import { Alert, Button, DataTable, Dialog, Row, Stack, type Closable } from '#renderer/ui';
import { formatDay } from '../own/standing.tsx';

const columns = [recordColumns.event, recordColumns.subject, recordColumns.timeAndActor];

function FindingsDialog({
  analysis: { day, counts },
  kind,
  onClose,
}: Closable<{ analysis: Analysis; kind: IncidentKind }>): ReactNode {
  const query = useOperation(evidence.findings, { day, kind });
  const title = `${formatDay(day)}: ${t(`evidence.findings.${kind}`, { count: counts[kind] })}`;
  const isBroken = kind === 'interference' && counts[kind] > (query.data?.rows.length ?? Infinity);
  return (
    <Dialog title={title} onClose={onClose} isWide>
      <Stack>
        {isBroken && <Alert tone="bad">{t('evidence.broken')}</Alert>}
        {counts[kind] > mostFindingsShown && (
          <Alert tone="neutral">{t('evidence.newestOnly', { count: mostFindingsShown })}</Alert>
        )}
        <DataTable
          {...{ query, columns }}
          label={title}
          idOf={({ sequence }) => sequence}
          firstUse={{ icon: ScrollText, title: t('audit.none') }}
        />
        <Row justify="end">
          <Button onPress={onClose}>{t('common.close')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}

/** A day's counts, each of which opens the records that it stands for. */
export function Findings({ analysis }: { analysis: Analysis }): ReactNode {
  const [opened, setOpened] = useState<IncidentKind | null>(null);
  const { counts } = analysis;
  return (
    <Stack gap={1}>
      {incidentKind.options
        .filter((kind) => counts[kind] > 0)
        .map((kind) => (
          <Row key={kind}>
            <Button isSmall onPress={() => setOpened(kind)}>
              {t(`evidence.findings.${kind}`, { count: counts[kind] })}
            </Button>
          </Row>
        ))}
      {opened && (
        <FindingsDialog analysis={analysis} kind={opened} onClose={() => setOpened(null)} />
      )}
    </Stack>
  );
}
