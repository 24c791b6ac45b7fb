// Here, and not with backups, because the first-run screen is of a lower feature and offers it too.
import { ArchiveRestore } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { demoBackupPassword, safetyCopyDays } from '#contract/hosting/backups';
import { desktop, mayRestore } from '#contract/hosting/desktop';
import { t, useCall, useConsoleState } from '#renderer/core';
import {
  Alert,
  Button,
  Details,
  Dialog,
  FormDialog,
  notifyFailure,
  Row,
  Spinner,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';

interface RestoreDialogProps {
  /** What the person knows the backup by. */
  label: string;
  /** Left out for the file that was chosen. */
  fileName?: string;
  onClose: () => void;
}

export function RestoreDialog({ label, fileName, onClose }: RestoreDialogProps): ReactNode {
  const call = useCall();
  const { stage, isDemo } = useConsoleState();
  const restore = stage.name === 'signedIn' ? desktop.restoreBackup : desktop.restoreBackupAtStart;
  const form = useForm({
    initial: { password: '' },
    submit: ({ password }) => call(restore, { fileName, password }),
  });
  const title = t('backups.restore.title');
  // It cannot be called off, so nothing offers to.
  if (form.isPending)
    return (
      <Dialog title={title} onClose={() => undefined}>
        <div role="status">
          <Row>
            <Spinner />
            <Text muted>{t('backups.restore.running')}</Text>
          </Row>
        </div>
      </Dialog>
    );

  const replaces = stage.name !== 'firstRun';
  return (
    <FormDialog
      title={title}
      form={form}
      action={t(replaces ? 'backups.restore.replaceAction' : 'backups.restore.action')}
      isDanger={replaces}
      onClose={onClose}
    >
      <Details items={[[t('backups.restore.file'), label]]} />
      {replaces && <p>{t('backups.restore.replaces', { days: safetyCopyDays })}</p>}
      <Alert tone="caution">{t('backups.restore.repeat')}</Alert>
      <TextField
        {...form.field('password')}
        label={t('backups.restore.password')}
        hint={isDemo ? t('backups.demoPassword', { password: demoBackupPassword }) : undefined}
        type="password"
        autoFocus
      />
    </FormDialog>
  );
}

/** Gives `children` the function that asks for a file. It shows nothing where a restore is not allowed. */
export function RestoreFromFile({
  children,
}: {
  children: (choose: () => void) => ReactNode;
}): ReactNode {
  const call = useCall();
  const state = useConsoleState();
  const [name, setName] = useState<string | null>(null);
  if (state.isDemo || !mayRestore(state)) return null;
  const choose =
    state.stage.name === 'signedIn' ? desktop.chooseBackup : desktop.chooseBackupAtStart;
  return (
    <>
      {children(() => void call(choose, {}).then(setName, notifyFailure))}
      {name !== null && <RestoreDialog label={name} onClose={() => setName(null)} />}
    </>
  );
}

export function RestoreButton({ isSmall = false }: { isSmall?: boolean }): ReactNode {
  return (
    <RestoreFromFile>
      {(choose) => (
        <Button icon={ArchiveRestore} isSmall={isSmall} onPress={choose}>
          {t(isSmall ? 'backups.restore.fromFile' : 'backups.restore.title')}
        </Button>
      )}
    </RestoreFromFile>
  );
}
