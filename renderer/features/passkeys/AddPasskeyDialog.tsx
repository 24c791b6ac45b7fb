import type { ReactNode } from 'react';
import { message } from '../../../contract/core/index.ts';
import { desktop } from '../../../contract/desktop/index.ts';
import { passkeys } from '../../../contract/passkeys/index.ts';
import { t, useWrite } from '../../core/index.ts';
import { Dialog, Form, FormActions, notify, TextField, useForm } from '../../ui/index.ts';
import { PasskeyWait } from '../sessions/index.ts';

export function AddPasskeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { name: t('passkeys.defaultName') },
    // Before the ceremony, or the browser would keep a passkey that the service then refuses.
    check: ({ name }) => ({
      name: passkeys.finishEnrolment.input.shape.name.safeParse(name).success
        ? undefined
        : message('fields', 'passkeyName'),
    }),
    async submit({ name }) {
      const answer = await write(desktop.askPasskey, { purpose: 'enrol' });
      await write(passkeys.finishEnrolment, { answer, name });
      notify('good', t('passkeys.added'));
      onClose();
    },
  });
  return (
    <Dialog title={t('passkeys.add')} onClose={onClose}>
      {form.isPending ? (
        <PasskeyWait />
      ) : (
        <Form
          form={form}
          actions={<FormActions form={form} action={t('common.continue')} onCancel={onClose} />}
        >
          <p>{t('passkeys.body')}</p>
          <TextField
            {...form.field('name')}
            label={t('passkeys.name')}
            hint={t('passkeys.nameHint')}
            autoFocus
          />
        </Form>
      )}
    </Dialog>
  );
}
