import { ChevronDown, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { callsByType, directories, type Directory } from '#contract/sync/directories';
import { hasUnsavedWork, t, useMay, useWrite } from '#renderer/core';
import {
  Button,
  ConfirmDialog,
  FormDialog,
  Menu,
  notify,
  notifyFailure,
  TextField,
  useForm,
} from '#renderer/ui';

interface ActionsProps {
  directory: Directory;
  onRun: (runId: string) => void;
}

function OnePersonDialog({
  directory: { directoryId },
  onRun,
  onClose,
}: ActionsProps & { onClose: () => void }): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { userName: '' },
    async submit({ userName }) {
      onRun((await write(directories.syncPerson, { directoryId, userName })).runId);
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('directories.syncOne')}
      form={form}
      action={t('directories.syncNow')}
      onClose={onClose}
    >
      <TextField {...form.field('userName')} label={t('directories.theirName')} autoFocus />
    </FormDialog>
  );
}

export function DirectoryActions({ directory, onRun }: ActionsProps): ReactNode {
  const { directoryId, name, connection, isEnabled, activePeople: count } = directory;
  const write = useWrite();
  const may = useMay();
  const navigate = useNavigate();
  const [open, setOpen] = useState<'person' | 'remove' | null>(null);
  const onClose = (): void => setOpen(null);
  if (!may(directories.syncPerson)) return null;

  const start = (dryRun: boolean) => (): void => {
    if (hasUnsavedWork()) return notify('caution', t('directories.saveFirst'));
    write(callsByType[connection.type].sync, { directoryId, dryRun }).then(
      ({ runId }) => onRun(runId),
      notifyFailure,
    );
  };
  const managing = [
    {
      label: t(isEnabled ? 'directories.pause' : 'directories.resume'),
      run: () =>
        void write(directories.setEnabled, { directoryId, isEnabled: !isEnabled }).catch(
          notifyFailure,
        ),
    },
    { label: t('directories.remove.action'), isDanger: true, run: () => setOpen('remove') },
  ];
  const actions = [
    { label: t('directories.syncOne'), run: () => setOpen('person') },
    ...(may(directories.remove) ? managing : []),
  ];
  return (
    <>
      <Menu
        groups={[{ actions }]}
        trigger={
          <Button>
            {t('users.manage')}
            <ChevronDown size={14} aria-hidden />
          </Button>
        }
      />
      <Button onPress={start(true)}>{t('directories.runKinds.preview')}</Button>
      <Button icon={RefreshCw} onPress={start(false)}>
        {t('directories.syncNow')}
      </Button>
      {open === 'person' && <OnePersonDialog {...{ directory, onRun, onClose }} />}
      {open === 'remove' && (
        <ConfirmDialog
          title={t('directories.remove.title', { name })}
          action={t('directories.remove.action')}
          isDanger
          onConfirm={() =>
            write(directories.remove, { directoryId }).then(() => navigate(paths.directories))
          }
          onClose={onClose}
        >
          {t('directories.remove.body', { count })}
        </ConfirmDialog>
      )}
    </>
  );
}
