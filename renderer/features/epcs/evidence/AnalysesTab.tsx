import { CalendarCheck } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { evidence, incidentKind, type Analysis } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { dayIn, t, useMay, useOperator, useRows, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  DataTable,
  FormDialog,
  Note,
  Pill,
  Row,
  Stack,
  Switch,
  Text,
  TextField,
  useForm,
  useTableState,
  type Closable,
  type TableColumn,
} from '#renderer/ui';
import { formatDay, stamped } from '../own/standing.tsx';
import { Findings } from './Findings.tsx';

const findingsOf = ({ counts }: Analysis): string =>
  incidentKind.options
    .filter((kind) => counts[kind] > 0)
    .map((kind) => t(`evidence.findings.${kind}`, { count: counts[kind] }))
    .join(' · ');

function SignOffDialog({ analysis, onClose }: Closable<{ analysis: Analysis }>): ReactNode {
  const write = useWrite();
  const { day } = analysis;
  const form = useForm({
    initial: { note: '', isIncident: false },
    submit: (values) => write(evidence.signOff, { day, ...values }).then(onClose),
  });
  return (
    <FormDialog
      title={t('evidence.signOff.title', { day: formatDay(day) })}
      form={form}
      action={t('evidence.signOff.action')}
      onClose={onClose}
    >
      <p>{findingsOf(analysis)}</p>
      <TextField {...form.field('note')} label={t('evidence.signOff.note')} autoFocus />
      <Switch
        {...form.field('isIncident')}
        label={t('evidence.signOff.incident')}
        hint={t('evidence.signOff.incidentHint')}
      />
    </FormDialog>
  );
}

function Review({ analysis, onSign }: { analysis: Analysis; onSign: () => void }): ReactNode {
  const { day, dueOn, signOff } = analysis;
  const maySign = useMay()(evidence.signOff);
  const today = dayIn(useOperator().timeZone);
  if (signOff) {
    return (
      <Stack gap={1}>
        <Row>
          <Pill tone={signOff.isIncident ? 'bad' : 'good'}>
            {t(signOff.isIncident ? 'evidence.incident' : 'evidence.signedOff')}
          </Pill>
        </Row>
        <Note>{`${stamped(signOff)}: ${signOff.note}`}</Note>
      </Stack>
    );
  }
  if (!dueOn)
    return <Text muted>{t(day >= today ? 'evidence.counting' : 'evidence.noneNeeded')}</Text>;
  const isLate = dueOn < today;
  return (
    <Row justify="between">
      <Pill tone={isLate ? 'bad' : 'caution'}>
        {t(isLate ? 'evidence.overdue' : 'evidence.due', { day: formatDay(dueOn) })}
      </Pill>
      {maySign && (
        <Button isSmall onPress={onSign}>
          {t('evidence.signOff.action')}
        </Button>
      )}
    </Row>
  );
}

const columnsFor = (onSign: (analysis: Analysis) => void): TableColumn<Analysis>[] => [
  { header: t('evidence.day'), noWrap: true, cell: ({ day }) => formatDay(day) },
  {
    header: t('evidence.found'),
    cell: (analysis) =>
      findingsOf(analysis) ? (
        <Findings analysis={analysis} />
      ) : (
        <Text muted>{t('evidence.nothing')}</Text>
      ),
  },
  {
    header: t('evidence.review'),
    cell: (analysis) => <Review analysis={analysis} onSign={() => onSign(analysis)} />,
  },
];

export function AnalysesTab(): ReactNode {
  const state = useTableState();
  const query = useRows(evidence.analyses, { page: state.page });
  const [signing, setSigning] = useState<Analysis | null>(null);
  return (
    <Card isFlush>
      <DataTable
        isBare
        label={t('evidence.tabs.analyses')}
        query={query}
        columns={useMemo(() => columnsFor(setSigning), [])}
        idOf={({ day }) => day}
        state={state}
        firstUse={{
          icon: CalendarCheck,
          title: t('evidence.noAnalyses'),
          hint: message('errors', 'epcsNotSetUp'),
        }}
      />
      {signing && <SignOffDialog analysis={signing} onClose={() => setSigning(null)} />}
    </Card>
  );
}
