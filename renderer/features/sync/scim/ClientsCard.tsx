import { KeySquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { scim, type ScimToken } from '#contract/sync/scim';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import { CopyButton } from '#renderer/features/access/applications';
import {
  Alert,
  Button,
  Card,
  ConfirmDialog,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  NewButton,
  Note,
  notify,
  Pill,
  Row,
  ShownOnceDialog,
  Stack,
  Text,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

function NewToken(): ReactNode {
  const [isNaming, setNaming] = useState(false);
  const [token, setToken] = useState<string>();
  return (
    <>
      <NewButton label={t('scim.tokens.create')} isSmall onPress={() => setNaming(true)} />
      {isNaming && <NameDialog onMade={setToken} onClose={() => setNaming(false)} />}
      {token && (
        <ShownOnceDialog
          title={t('scim.tokens.made')}
          secret={token}
          onClose={() => setToken(undefined)}
        >
          {t('scim.tokens.shownOnce')}
        </ShownOnceDialog>
      )}
    </>
  );
}

function NameDialog({ onMade, onClose }: Closable<{ onMade: (token: string) => void }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { name: '' },
    async submit(fields) {
      onMade((await write(scim.createToken, fields)).key);
      onClose();
    },
  });
  const title = t('scim.tokens.create');
  return (
    <FormDialog {...{ title, form, onClose }} action={title}>
      <TextField
        {...form.field('name')}
        label={t('scim.tokens.name')}
        hint={t('scim.tokens.nameHint')}
        autoFocus
      />
    </FormDialog>
  );
}

function TokenItem({ token }: { token: ScimToken }): ReactNode {
  const write = useWrite();
  const mayRevoke = useMay()(scim.revokeToken);
  const [isAsking, setAsking] = useState(false);
  const { name, ending, createdBy, createdAt, lastUsedAt, revokedAt } = token;
  const facts = [
    t('scim.tokens.facts', { ending, createdBy, date: formatTime(createdAt, 'date') }),
    lastUsedAt ? t('scim.tokens.used', { time: formatTime(lastUsedAt) }) : t('scim.tokens.unused'),
  ];
  const revoke = async (): Promise<void> => {
    await write(scim.revokeToken, { scimTokenId: token.tokenId });
    notify('good', t('scim.tokens.revoke.done', { name }));
  };
  return (
    <Item icon={KeySquare} title={name} note={facts.join(' · ')}>
      <Pill tone={revokedAt ? 'neutral' : 'good'}>
        {t(revokedAt ? 'scim.tokens.revoked' : 'scim.tokens.working')}
      </Pill>
      {mayRevoke && !revokedAt && (
        <Button isSmall onPress={() => setAsking(true)}>
          {t('scim.tokens.revoke.action')}
        </Button>
      )}
      {isAsking && (
        <ConfirmDialog
          title={t('scim.tokens.revoke.title', { name })}
          action={t('scim.tokens.revoke.action')}
          isDanger
          onConfirm={revoke}
          onClose={() => setAsking(false)}
        >
          {t('scim.tokens.revoke.body')}
        </ConfirmDialog>
      )}
    </Item>
  );
}

/** The two things that a SCIM client is given. */
export function ClientsCard(): ReactNode {
  const mayCreate = useMay()(scim.createToken);
  return (
    <Loaded query={useOperation(scim.endpoint, {})}>
      {({ url, isReachable, tokens }) => (
        <>
          <Card title={t('scim.address.title')}>
            <Stack gap={3}>
              <Row justify="between">
                <Text number>{url}</Text>
                <CopyButton text={url} label={t('scim.address.copy')} />
              </Row>
              <Note>{t('scim.address.hint')}</Note>
              {!isReachable && <Alert tone="info">{t('scim.address.isLocal')}</Alert>}
            </Stack>
          </Card>
          <Card title={t('scim.tokens.title')} actions={mayCreate && <NewToken />} isFlush>
            <ItemList
              firstUse={{
                icon: KeySquare,
                title: t('scim.tokens.none'),
                hint: t('scim.tokens.noneHint'),
              }}
            >
              {tokens.map((token) => (
                <TokenItem key={token.tokenId} token={token} />
              ))}
            </ItemList>
          </Card>
        </>
      )}
    </Loaded>
  );
}
