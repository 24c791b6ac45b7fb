import { Grid3x3, KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { factors } from '../../../contract/factors/index.ts';
import type { User } from '../../../contract/users/index.ts';
import { t, useMay, useOperation, useOperator, useWrite } from '../../core/index.ts';
import {
  ActionsMenu,
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  Pill,
} from '../../ui/index.ts';
import { HandOverDialog } from './HandOverDialog.tsx';

const secrets = ['password', 'pin'] as const;
const icons = { password: KeyRound, pin: Grid3x3 };

type Secret = (typeof secrets)[number];

export function SecretsCard({ user }: { user: User }): ReactNode {
  const write = useWrite();
  const { uniqueUserId, fullName: name } = user;
  const isOwn = useOperator().user.uniqueUserId === uniqueUserId;
  const mayChange = useMay()(factors.startEnrolment) && user.canManage;
  const query = useOperation(factors.list, { uniqueUserId });
  const [setting, setSetting] = useState<Secret[] | null>(null);
  const [removing, setRemoving] = useState<Secret | null>(null);

  const has = (secret: Secret): boolean =>
    query.data?.rows.some(({ factor, enrolled }) => factor === secret && enrolled) ?? false;
  const missing = secrets.filter((secret) => !has(secret));
  const setMissing = mayChange && query.data && missing.length > 0 && (
    <Button isSmall onPress={() => setSetting(missing)}>
      {t(`factors.set.${missing.length > 1 ? 'both' : has('pin') ? 'password' : 'pin'}`)}
    </Button>
  );

  return (
    <Card title={t('factors.title')} actions={setMissing} isFlush>
      <Loaded query={query}>
        {() => (
          <ItemList>
            {secrets.map((secret) => (
              <Item key={secret} icon={icons[secret]} title={t(`factors.names.${secret}`)}>
                <Pill tone={has(secret) ? 'good' : 'neutral'}>
                  {t(has(secret) ? 'factors.isSet' : 'factors.notSet')}
                </Pill>
                {mayChange && has(secret) && (
                  <ActionsMenu
                    label={t(`factors.actions.${secret}`)}
                    actions={[
                      { label: t('factors.reset'), run: () => setSetting([secret]) },
                      !(isOwn && secret === 'password') && {
                        label: t('common.remove'),
                        isDanger: true,
                        run: () => setRemoving(secret),
                      },
                    ]}
                  />
                )}
              </Item>
            ))}
          </ItemList>
        )}
      </Loaded>
      {setting && (
        <HandOverDialog
          user={user}
          isOwn={isOwn}
          wanted={setting}
          onClose={() => setSetting(null)}
        />
      )}
      {removing && (
        <ConfirmDialog
          title={t(`factors.remove.${removing}`, { name })}
          action={t('common.remove')}
          isDanger
          onClose={() => setRemoving(null)}
          onConfirm={async () => {
            await write(factors.remove, { uniqueUserId, factor: removing });
            notify('good', t('factors.remove.done'));
          }}
        >
          {t('factors.remove.body')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
