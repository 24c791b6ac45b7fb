import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { applications, type Application } from '../../../contract/applications/index.ts';
import type { OutputOf } from '../../../contract/core/index.ts';
import { t, useWrite } from '../../core/index.ts';
import { FormDialog, notify, TextField, useForm } from '../../ui/index.ts';
import { SecretDialog } from './CredentialCard.tsx';
import { applicationPath } from './path.ts';

/** Adds an application, or edits the one that is given. */
export function ApplicationDialog({
  application,
  onClose,
}: {
  application?: Application;
  onClose: () => void;
}): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const [added, setAdded] = useState<OutputOf<typeof applications.add>>();
  const form = useForm({
    initial: { name: application?.name ?? '', description: application?.description ?? '' },
    async submit(fields) {
      if (!application) return setAdded(await write(applications.add, fields));
      await write(applications.edit, { applicationId: application.applicationId, ...fields });
      notify('good', t('applications.saved', fields));
      onClose();
    },
  });

  if (added) {
    const open = (): void => void navigate(applicationPath(added.applicationId));
    return <SecretDialog name={added.name} secret={added.applicationSecret} onClose={open} />;
  }
  return (
    <FormDialog
      title={application ? t('applications.edit', application) : t('applications.add')}
      form={form}
      action={application ? t('common.save') : t('applications.add')}
      onClose={onClose}
    >
      {!application && <p>{t('applications.addHint')}</p>}
      <TextField {...form.field('name')} label={t('applications.name')} autoFocus />
      <TextField
        {...form.field('description')}
        label={t('applications.description')}
        hint={t('common.optional')}
      />
    </FormDialog>
  );
}
