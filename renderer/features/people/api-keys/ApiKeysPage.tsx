import { KeySquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { apiKeys, type ApiKey } from '#contract/people/api-keys';
import { message } from '#contract/platform/core';
import { formatTime, t, useMay, useRows, useWrite } from '#renderer/core';
import { RoleField } from '#renderer/features/people/roles';
import {
  Button,
  ConfirmDialog,
  DataTable,
  ExportMenu,
  FormDialog,
  NewButton,
  Page,
  Row,
  ShownOnceDialog,
  TextField,
  TwoLines,
  useForm,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { KeyStatus } from './KeyStatus.tsx';
import { TakeOverDialog, useTakeOverLabel } from './TakeOverDialog.tsx';

function CreateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const write = useWrite();
  const [key, setKey] = useState<string>();
  const form = useForm({
    initial: { name: '', roleId: 0 },
    check: ({ roleId }) => ({ roleId: roleId ? undefined : message('fields', 'required') }),
    submit: async (fields) => setKey((await write(apiKeys.create, fields)).key),
  });
  if (key) {
    return (
      <ShownOnceDialog title={t('apiKeys.created', form.values)} secret={key} onClose={onClose}>
        {t('apiKeys.shownOnce')}
      </ShownOnceDialog>
    );
  }
  return (
    <FormDialog
      title={t('apiKeys.create')}
      form={form}
      action={t('apiKeys.create')}
      onClose={onClose}
    >
      <TextField
        {...form.field('name')}
        label={t('apiKeys.name')}
        hint={t('apiKeys.nameHint')}
        autoFocus
      />
      <RoleField {...form.field('roleId')} hint={t('apiKeys.roleHint')} />
    </FormDialog>
  );
}

function KeyActions({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { keyId, name, revokedAt, canManage } = apiKey;
  const write = useWrite();
  const mayRevoke = useMay()(apiKeys.revoke) && canManage && !revokedAt;
  const takeOverLabel = useTakeOverLabel()(apiKey);
  const [isAsking, setAsking] = useState(false);
  const [taking, setTaking] = useState<ApiKey>();
  return (
    <Row justify="between">
      <KeyStatus apiKey={apiKey} />
      <Row>
        {takeOverLabel && (
          <Button isSmall onPress={() => setTaking(apiKey)}>
            {takeOverLabel}
          </Button>
        )}
        {mayRevoke && (
          <Button isSmall onPress={() => setAsking(true)}>
            {t('apiKeys.revoke.action')}
          </Button>
        )}
      </Row>
      {taking && <TakeOverDialog apiKey={taking} onClose={() => setTaking(undefined)} />}
      {isAsking && (
        <ConfirmDialog
          title={t('apiKeys.revoke.title', { name })}
          action={t('apiKeys.revoke.action')}
          isDanger
          onClose={() => setAsking(false)}
          onConfirm={() => write(apiKeys.revoke, { keyId })}
          done={t('apiKeys.revoke.done', { name })}
        >
          {t('apiKeys.revoke.body')}
        </ConfirmDialog>
      )}
    </Row>
  );
}

const columns: TableColumn<ApiKey>[] = [
  {
    header: t('apiKeys.name'),
    cell: ({ name, ending }) => (
      <TwoLines strong note={t('apiKeys.ending', { ending })}>
        {name}
      </TwoLines>
    ),
  },
  {
    header: t('roles.role'),
    cell: ({ roleName, ownerName: name }) => (
      <TwoLines note={name && t('apiKeys.belongsTo', { name })}>{roleName}</TwoLines>
    ),
  },
  {
    header: t('apiKeys.createdAt'),
    cell: (key) => <TwoLines note={key.createdBy}>{formatTime(key.createdAt, 'date')}</TwoLines>,
  },
  {
    header: t('apiKeys.lastUsed'),
    noWrap: true,
    cell: ({ lastUsedAt }) => (lastUsedAt ? formatTime(lastUsedAt) : t('apiKeys.never')),
  },
  { header: t('apiKeys.status'), cell: (key) => <KeyActions apiKey={key} /> },
];

export default function ApiKeysPage(): ReactNode {
  const state = useTableState();
  const query = useRows(apiKeys.list, { page: state.page });
  const [isCreating, setCreating] = useState(false);
  const actions = (
    <>
      <ExportMenu list={apiKeys.list} filter={{}} />
      {useMay()(apiKeys.create) && (
        <NewButton label={t('apiKeys.create')} onPress={() => setCreating(true)} />
      )}
    </>
  );
  return (
    <Page title={t('apiKeys.title')} summary={t('apiKeys.summary')} actions={actions}>
      <DataTable
        label={t('apiKeys.title')}
        query={query}
        columns={columns}
        idOf={(key) => key.keyId}
        state={state}
        firstUse={{ icon: KeySquare, title: t('apiKeys.none'), hint: t('apiKeys.noneHint') }}
      />
      {isCreating && <CreateDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
