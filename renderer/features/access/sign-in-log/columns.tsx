import type { SignIn } from '#contract/access/sign-in-log';
import { formatTime, t } from '#renderer/core';
import { Note, Stack, Text, TwoLines, type TableColumn } from '#renderer/ui';
import { applicationOf, deviceOf, factorsOf, reasonOf, Result } from './describe.tsx';

export const columns: TableColumn<SignIn>[] = [
  {
    header: t('audit.time'),
    noWrap: true,
    cell: ({ at }) => <Note>{formatTime(at, 'second')}</Note>,
  },
  {
    header: t('signInLog.person'),
    namesRow: true,
    cell: ({ person }) =>
      person ? <Text strong>{person}</Text> : <Text muted>{t('signInLog.nobody')}</Text>,
  },
  {
    header: t('signInLog.applicationAndFactors'),
    cell: (signIn) => <TwoLines note={factorsOf(signIn)}>{applicationOf(signIn)}</TwoLines>,
  },
  {
    header: t('signInLog.resultAndRule'),
    cell: (signIn) => (
      <Stack gap={0}>
        <Result signIn={signIn} />
        <Text small>{reasonOf(signIn)}</Text>
        <Note>{signIn.decidedBy}</Note>
      </Stack>
    ),
  },
  {
    header: t('signInLog.where'),
    cell: (signIn) => <TwoLines note={deviceOf(signIn)}>{signIn.address}</TwoLines>,
  },
];
