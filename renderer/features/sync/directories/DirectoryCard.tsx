import { useState, type ReactNode } from 'react';
import type { User } from '#contract/people/users';
import { failureOf } from '#contract/platform/core';
import { accountPermissions, directories, type AccountAction } from '#contract/sync/directories';
import { deferred, t, useMay, useOperation, useWrite } from '#renderer/core';
import { useMayChange } from '#renderer/features/people/users';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import {
  Alert,
  Button,
  Card,
  notify,
  notifyFailure,
  Pill,
  Row,
  ShownOnceDialog,
  Stack,
  Text,
} from '#renderer/ui';

const RunDialog = deferred(async () => ({ default: (await import('./RunDialog.tsx')).RunDialog }));

const tones = { usable: 'good', locked: 'bad', disabled: 'neutral', gone: 'neutral' } as const;

function Account({ user, source }: { user: User; source: NonNullable<User['source']> }): ReactNode {
  const { uniqueUserId, userName, fullName: name } = user;
  const write = useWrite();
  const mayChange = useMayChange(user);
  const { data, error } = useOperation(directories.account, { uniqueUserId });
  const directory = useOperation(
    directories.list,
    useMay()(directories.syncPerson) ? {} : null,
  ).data?.rows.find(({ directoryId }) => directoryId === source.sourceId);
  const [runId, setRunId] = useState<string>();
  const [reset, setReset] = useState<{ password?: string | null }>();

  const account = data?.account;
  const offered = {
    unlock: account?.state === 'locked',
    enable: account?.state === 'disabled',
    resetPassword: account?.state !== 'gone',
  };
  const act = (action: AccountAction): void => {
    if (action === 'resetPassword') return setReset({});
    write(directories.changeAccount, { uniqueUserId, action }).then(
      () => notify('good', t('directories.account.done')),
      notifyFailure,
    );
  };
  const buttons = (Object.keys(offered) as AccountAction[])
    .filter(
      (action) => offered[action] && account?.mayChange && mayChange(accountPermissions[action]),
    )
    .map((action) => (
      <Button key={action} isSmall onPress={() => act(action)}>
        {t(`directories.account.actions.${action}`)}
      </Button>
    ));

  return (
    <Card
      title={source.name}
      actions={
        account && (
          <Pill tone={tones[account.state]}>
            {t(`directories.account.states.${account.state}`)}
          </Pill>
        )
      }
    >
      <Stack gap={3}>
        <Text muted>
          {t(
            source.keepsPasswords
              ? 'directories.account.keepsAll'
              : 'directories.account.keepsDetails',
          )}
        </Text>
        {error && <Alert tone="caution">{failureOf(error).message}</Alert>}
        <Row>
          {buttons}
          {directory && (
            <Button
              isSmall
              onPress={() =>
                void write(directories.syncPerson, {
                  directoryId: directory.directoryId,
                  userName,
                }).then((run) => setRunId(run.runId), notifyFailure)
              }
            >
              {t('directories.syncNow')}
            </Button>
          )}
        </Row>
      </Stack>
      {directory && runId && <RunDialog directory={directory} runId={runId} onClose={setRunId} />}
      {reset && !reset.password && (
        <CheckedDialog
          user={user}
          alwaysChecks
          title={t('userActions.resetPassword.title', { who: name })}
          action={t('directories.account.actions.resetPassword')}
          onClose={() => setReset(undefined)}
          run={async (who) =>
            setReset({
              password: (
                await write(directories.changeAccount, { ...who, action: 'resetPassword' })
              ).temporaryPassword,
            })
          }
        >
          {t('directories.account.resetBody', source)}
        </CheckedDialog>
      )}
      {reset?.password && (
        <ShownOnceDialog
          title={t('userActions.resetPassword.done', { who: name })}
          secret={reset.password}
          onClose={() => setReset(undefined)}
        >
          {t('directories.account.readOut')}
        </ShownOnceDialog>
      )}
    </Card>
  );
}

export function DirectoryCard({ user }: { user: User }): ReactNode {
  return user.source && <Account user={user} source={user.source} />;
}
