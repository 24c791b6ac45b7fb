import { Grid3x3, KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { User } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { t, useOperation, useOperator } from '#renderer/core';
import { useMayChange } from '#renderer/features/people/users';
import { ActionsMenu, Button, Card, Item, ItemList, Loaded, Pill } from '#renderer/ui';
import {
  HandOverDialog,
  RemoveSecretDialog,
  ResetPasswordDialog,
  type Secret,
} from './SecretDialogs.tsx';

const secrets = ['password', 'pin'] as const;
const icons = { password: KeyRound, pin: Grid3x3 };

type Task =
  { kind: 'set'; wanted: Secret[] } | { kind: 'remove'; secret: Secret } | { kind: 'reset' };

export function SecretsCard({ user }: { user: User }): ReactNode {
  const { uniqueUserId } = user;
  const isOwn = useOperator().user.uniqueUserId === uniqueUserId;
  const mayChange = useMayChange(user)(factors.startEnrolment);
  const query = useOperation(factors.list, { uniqueUserId });
  const [task, setTask] = useState<Task | null>(null);
  const dialog = { user, onClose: () => setTask(null) };

  const has = (secret: Secret): boolean =>
    query.data?.rows.some(({ factor, enrolled }) => factor === secret && enrolled) ?? false;
  const keeper = user.source?.keepsPasswords && user.source;
  const own = secrets.filter((secret) => secret === 'pin' || !keeper);
  const missing = own.filter((secret) => !has(secret));
  const setMissing = mayChange && query.data && missing.length > 0 && (
    <Button isSmall onPress={() => setTask({ kind: 'set', wanted: missing })}>
      {t(`factors.set.${missing.length > 1 ? 'both' : has('pin') ? 'password' : 'pin'}`)}
    </Button>
  );

  return (
    <Card title={t('factors.title')} actions={setMissing} isFlush>
      <Loaded query={query}>
        {() => (
          <ItemList>
            {keeper && (
              <Item
                icon={KeyRound}
                title={t('factors.names.password')}
                note={t('factors.keptBy', keeper)}
              />
            )}
            {own.map((secret) => (
              <Item key={secret} icon={icons[secret]} title={t(`factors.names.${secret}`)}>
                <Pill tone={has(secret) ? 'good' : 'neutral'}>
                  {t(has(secret) ? 'factors.isSet' : 'factors.notSet')}
                </Pill>
                {mayChange && (
                  <ActionsMenu
                    label={t(`factors.actions.${secret}`)}
                    actions={[
                      {
                        label: t('factors.reset'),
                        run: () => setTask({ kind: 'set', wanted: [secret] }),
                      },
                      secret === 'password' &&
                        !isOwn && {
                          label: t('factors.temporary.offer'),
                          run: () => setTask({ kind: 'reset' }),
                        },
                      has(secret) &&
                        !(isOwn && secret === 'password') && {
                          label: t('common.remove'),
                          isDanger: true,
                          run: () => setTask({ kind: 'remove', secret }),
                        },
                    ]}
                  />
                )}
              </Item>
            ))}
          </ItemList>
        )}
      </Loaded>
      {task?.kind === 'set' && <HandOverDialog {...dialog} wanted={task.wanted} />}
      {task?.kind === 'reset' && <ResetPasswordDialog {...dialog} />}
      {task?.kind === 'remove' && <RemoveSecretDialog {...dialog} secret={task.secret} />}
    </Card>
  );
}
