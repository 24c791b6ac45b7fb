import { useState, type ReactNode } from 'react';
import { apiKeys, type ApiKey } from '#contract/people/api-keys';
import { t, useMay, useOperator, useWrite } from '#renderer/core';
import {
  Alert,
  Checkbox,
  FormDialog,
  notify,
  ShownOnceDialog,
  useForm,
  type Closable,
} from '#renderer/ui';

/** Gives the words for what the operator can do to a key, or undefined. */
export function useTakeOverLabel(): (key: ApiKey) => string | undefined {
  const may = useMay();
  const ownId = useOperator().user.uniqueUserId;
  return ({ canManage, revokedAt, ownerId }) => {
    if (!may(apiKeys.takeOver) || !may(apiKeys.revoke) || !canManage || revokedAt || !ownerId)
      return undefined;
    return t(ownerId === ownId ? 'apiKeys.renew.action' : 'apiKeys.takeOver.action');
  };
}

/** For a key of one's own, it only replaces the secret. */
export function TakeOverDialog({
  apiKey: { keyId, name, ownerId, ownerName },
  onClose,
}: Closable<{ apiKey: ApiKey }>): ReactNode {
  const write = useWrite();
  const words = useOperator().user.uniqueUserId === ownerId ? 'renew' : 'takeOver';
  const [key, setKey] = useState<string>();
  const form = useForm({
    initial: { keepsSecret: false },
    async submit({ keepsSecret }) {
      const taken = await write(apiKeys.takeOver, { keyId, keepsSecret });
      if (taken.key) return setKey(taken.key);
      notify('good', t('apiKeys.takeOver.done', { name }));
      onClose();
    },
  });
  if (key) {
    return (
      <ShownOnceDialog title={t('apiKeys.created', { name })} secret={key} onClose={onClose}>
        {t('apiKeys.takeOver.shownOnce')}
      </ShownOnceDialog>
    );
  }
  const { keepsSecret } = form.values;
  const owner = ownerName ?? t('apiKeys.takeOver.formerOwner');
  return (
    <FormDialog
      title={t(`apiKeys.${words}.title`, { name })}
      form={form}
      action={t(`apiKeys.${words}.action`)}
      onClose={onClose}
    >
      <p>{t(`apiKeys.${words}.body`)}</p>
      {words === 'takeOver' && (
        <>
          <Checkbox isSelected={keepsSecret} onChange={form.field('keepsSecret').onChange}>
            {t('apiKeys.takeOver.keep')}
          </Checkbox>
          <Alert tone={keepsSecret ? 'caution' : 'info'}>
            {t(`apiKeys.takeOver.${keepsSecret ? 'keepWarning' : 'newSecret'}`, { owner })}
          </Alert>
        </>
      )}
    </FormDialog>
  );
}
