import type { ReactNode } from 'react';
import { launcher, type Credential, type LauncherEntry } from '#contract/access/launcher';
import { t, useWrite } from '#renderer/core';
import {
  Alert,
  FormDialog,
  notify,
  TextField,
  useForm,
  type Closable,
  type FormHandle,
} from '#renderer/ui';

const originOf = ({ url }: LauncherEntry): string => URL.parse(url ?? '')?.origin ?? '';

export function useCredentialForm(entry: LauncherEntry, onSaved: () => void) {
  const write = useWrite();
  return useForm<Credential>({
    initial: { userName: '', password: '' },
    async submit(values) {
      const { applicationId } = entry;
      await write(launcher.saveCredential, { applicationId, origin: originOf(entry), ...values });
      onSaved();
    },
  });
}

interface CredentialFieldsProps {
  entry: LauncherEntry;
  form: FormHandle<Credential>;
}

export function CredentialFields({ entry, form }: CredentialFieldsProps): ReactNode {
  const named = { name: entry.name, origin: originOf(entry) };
  return (
    <>
      {(entry.credential === 'moved' || entry.credential === 'withheld') && (
        <Alert tone="caution">{t(`launcher.credential.${entry.credential}`, named)}</Alert>
      )}
      <p>{t('launcher.credential.hint', named)}</p>
      <TextField {...form.field('userName')} label={t('launcher.credential.userName')} autoFocus />
      <TextField
        {...form.field('password')}
        type="password"
        autoComplete="new-password"
        label={t('launcher.credential.password')}
      />
    </>
  );
}

export function CredentialDialog({
  entry,
  onClose,
}: Closable<{ entry: LauncherEntry }>): ReactNode {
  const form = useCredentialForm(entry, () => {
    notify('good', t('launcher.credential.saved', { name: entry.name }));
    onClose();
  });
  return (
    <FormDialog title={entry.name} form={form} onClose={onClose}>
      <CredentialFields entry={entry} form={form} />
    </FormDialog>
  );
}
