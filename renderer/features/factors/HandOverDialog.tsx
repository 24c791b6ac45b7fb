import type { ReactNode } from 'react';
import { factors, type FactorName } from '../../../contract/factors/index.ts';
import { sessions } from '../../../contract/sessions/index.ts';
import type { User } from '../../../contract/users/index.ts';
import { t, useCall } from '../../core/index.ts';
import { FormDialog, TextField, useForm } from '../../ui/index.ts';

interface HandOverDialogProps {
  user: User;
  isOwn: boolean;
  wanted: FactorName[];
  onClose: () => void;
}

/** Its success confines the screen, which takes this dialog away with the rest. */
export function HandOverDialog({ user, isOwn, wanted, onClose }: HandOverDialogProps): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { answer: '' },
    async submit({ answer }) {
      if (isOwn) await call(sessions.confirmIdentity, { factor: 'password', answer });
      await call(factors.startEnrolment, { uniqueUserId: user.uniqueUserId, factors: wanted });
    },
  });
  const title = t(isOwn ? 'factors.handOver.ownTitle' : 'factors.handOver.title', {
    name: user.fullName,
  });
  return (
    <FormDialog title={title} form={form} action={t('common.continue')} onClose={onClose}>
      <p>{t(isOwn ? 'factors.handOver.ownBody' : 'factors.handOver.body')}</p>
      {isOwn && (
        <TextField
          {...form.field('answer')}
          label={t('factors.currentPassword')}
          type="password"
          autoFocus
        />
      )}
    </FormDialog>
  );
}
