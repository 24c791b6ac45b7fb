import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { keyUse, sso, type SigningKey } from '#contract/access/sso';
import { message } from '#contract/platform/core';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import { SaveButton } from '#renderer/features/access/applications';
import {
  ActionsMenu,
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  Page,
  Pill,
} from '#renderer/ui';
import { ExpiryAlert } from './expiry.tsx';

type Task =
  | { name: 'prepare'; use: SigningKey['use'] }
  | ({ name: 'activate' | 'delete' } & Pick<SigningKey, 'use' | 'keyId'>);

const tones = { active: 'good', next: 'info', retired: 'neutral' } as const;

function KeyItem({
  signingKey,
  onTask,
}: {
  signingKey: SigningKey;
  onTask?: (task: Task) => void;
}) {
  const { keyId, use, state, createdAt, expiresAt, certificate, fingerprint } = signingKey;
  const title = fingerprint?.slice(0, 23) ?? keyId.slice(0, 8);
  const dates = [
    t('sso.keys.made', { date: formatTime(createdAt, 'date') }),
    expiresAt && t('sso.keys.expires', { date: formatTime(expiresAt, 'date') }),
  ];
  const action = (name: 'activate' | 'delete') =>
    !!onTask &&
    state !== 'active' && {
      label: t(`sso.keys.${name}.action`),
      isDanger: name === 'delete',
      run: () => onTask({ name, use, keyId }),
    };
  return (
    <Item icon={KeyRound} title={`${title}…`} note={dates.filter(Boolean).join(' · ')}>
      {certificate && (
        <SaveButton
          text={certificate}
          fileName="lanyard-saml.pem"
          label={t('sso.keys.saveCertificate')}
        />
      )}
      <Pill tone={tones[state]}>{t(`sso.keys.states.${state}`)}</Pill>
      <ActionsMenu
        label={t('sso.keys.actions', { title })}
        actions={[action('activate'), action('delete')]}
      />
    </Item>
  );
}

export default function KeysPage(): ReactNode {
  const write = useWrite();
  const mayChange = useMay()(sso.prepareKey);
  const query = useOperation(sso.keys, {});
  const [task, setTask] = useState<Task>();

  const carryOut = async (chosen: Task): Promise<void> => {
    if (chosen.name === 'prepare') await write(sso.prepareKey, { use: chosen.use });
    else await write(sso[`${chosen.name}Key`], { keyId: chosen.keyId });
    notify('good', t(`sso.keys.${chosen.name}.done`));
  };
  const cardFor = (use: SigningKey['use'], keys: SigningKey[]): ReactNode => {
    const prepare = mayChange && keys.every(({ state }) => state !== 'next') && (
      <Button isSmall onPress={() => setTask({ name: 'prepare', use })}>
        {t('sso.keys.prepare.action')}
      </Button>
    );
    return (
      <Card key={use} title={t(`sso.keys.uses.${use}`)} actions={prepare} isFlush>
        <ItemList>
          {keys.map((key) => (
            <KeyItem key={key.keyId} signingKey={key} {...(mayChange && { onTask: setTask })} />
          ))}
        </ItemList>
      </Card>
    );
  };

  return (
    <Page title={message('menu', 'signingKeys')} summary={t('sso.keys.summary')} isNarrow>
      <Loaded query={query}>
        {({ rows }) => (
          <>
            <ExpiryAlert
              at={rows.find(({ use }) => use === 'saml')?.expiresAt ?? null}
              whose="own"
            />
            {keyUse.options.map((use) =>
              cardFor(
                use,
                rows.filter((key) => key.use === use),
              ),
            )}
          </>
        )}
      </Loaded>
      {task && (
        <ConfirmDialog
          title={t(`sso.keys.${task.name}.title`)}
          action={t(`sso.keys.${task.name}.action`)}
          isDanger={task.name === 'delete'}
          onClose={() => setTask(undefined)}
          onConfirm={() => carryOut(task)}
        >
          {t(`sso.keys.${task.name}.${task.use}`)}
        </ConfirmDialog>
      )}
    </Page>
  );
}
