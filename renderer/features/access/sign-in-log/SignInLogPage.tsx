import { LogIn } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { signInLog, type SignIn } from '#contract/access/sign-in-log';
import { formatTime, t, useRows } from '#renderer/core';
import { Alert, Button, DataTable, ExportMenu, Page, useTableState } from '#renderer/ui';
import { columns } from './columns.tsx';
import { SignInDialog } from './SignInDialog.tsx';
import { signInFilterOf, SignInFilters } from './SignInFilters.tsx';

export default function SignInLogPage(): ReactNode {
  const state = useTableState();
  const filter = signInFilterOf(state);
  const query = useRows(signInLog.list, filter);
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
      <DataTable
        label={t('signInLog.title')}
        query={query}
        columns={columns}
        idOf={({ sequence }) => sequence}
        onOpen={setOpened}
        onReset={state.reset}
        pager={state.keyedPager}
        firstUse={{ icon: LogIn, title: t('signInLog.none') }}
      />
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
