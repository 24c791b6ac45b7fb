import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { passkeys } from '#contract/methods/passkeys';
import { message } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import { PasskeyWait } from '#renderer/features/sign-in/flow';
import { Dialog, Form, FormActions, notify, TextField, useForm } from '#renderer/ui';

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
