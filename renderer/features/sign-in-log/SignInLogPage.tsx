import { LogIn } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { signInLog, type SignIn } from '../../../contract/sign-in-log/index.ts';
import { formatTime, t, useOperation } from '../../core/index.ts';
import {
  Alert,
  Button,
  Card,
  DataTable,
  EmptyState,
  ExportMenu,
  Page,
  Stack,
  Text,
  TwoLines,
  useTableState,
  type TableColumn,
} from '../../ui/index.ts';
import { applicationOf, deviceOf, factorsOf, reasonOf, Result } from './describe.tsx';
import { SignInDialog } from './SignInDialog.tsx';
import { signInFilterOf, SignInFilters } from './SignInFilters.tsx';

const columns: TableColumn<SignIn>[] = [
  {
    id: 'time',
    header: t('audit.time'),
    noWrap: true,
    cell: ({ at }) => (
      <Text muted small>
        {formatTime(at, 'second')}
      </Text>
    ),
  },
  {
    id: 'person',
    header: t('signInLog.person'),
    namesRow: true,
    cell: ({ person }) =>
      person ? <Text strong>{person}</Text> : <Text muted>{t('signInLog.nobody')}</Text>,
  },
  {
    id: 'application',
    header: t('signInLog.applicationAndFactors'),
    cell: (signIn) => <TwoLines note={factorsOf(signIn)}>{applicationOf(signIn)}</TwoLines>,
  },
  {
    id: 'result',
    header: t('signInLog.resultAndRule'),
    cell: (signIn) => (
      <Stack gap={0}>
        <Result signIn={signIn} />
        <Text small>{reasonOf(signIn)}</Text>
        <Text muted small>
          {signIn.decidedBy}
        </Text>
      </Stack>
    ),
  },
  {
    id: 'where',
    header: t('signInLog.where'),
    cell: (signIn) => <TwoLines note={deviceOf(signIn)}>{signIn.address}</TwoLines>,
  },
];

export function SignInLogPage(): ReactNode {
  const state = useTableState();
  const filter = signInFilterOf(state);
  const query = useOperation(signInLog.list, filter, { keepPrevious: true });
  const [opened, setOpened] = useState<SignIn | null>(null);
  const { data } = query;

  return (
    <Page
      title={t('signInLog.title')}
      summary={t('signInLog.summary')}
      actions={<ExportMenu list={signInLog.list} filter={filter} />}
    >
      <SignInFilters state={state} />
      {data?.searchedBackTo && (
        <Alert
          tone="info"
          action={
            <Button isSmall onPress={state.keyedPager(data).next}>
              {t('signInLog.searchOn')}
            </Button>
          }
        >
          {t('signInLog.searched', { time: formatTime(data.searchedBackTo) })}
        </Alert>
      )}
      <Card isFlush>
        <DataTable
          label={t('signInLog.title')}
          query={query}
          columns={columns}
          idOf={({ sequence }) => sequence}
          onOpen={setOpened}
          onReset={state.reset}
          pager={state.keyedPager}
          firstUse={<EmptyState icon={LogIn} title={t('signInLog.none')} />}
        />
      </Card>
      {opened && (
        <SignInDialog
          signIn={opened}
          onClose={() => setOpened(null)}
          onFilter={(filters) => {
            state.setFilters(filters);
            setOpened(null);
          }}
        />
      )}
    </Page>
  );
}
