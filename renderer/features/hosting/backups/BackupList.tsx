import { Archive, Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { BackupFile } from '#contract/hosting/backups';
import { desktop, mayRestore } from '#contract/hosting/desktop';
import { formatBytes, formatTime, t, useCall, useConsoleState } from '#renderer/core';
import { RestoreDialog } from '#renderer/features/platform/companies';
import { Button, Item, ItemList, notify, notifyFailure } from '#renderer/ui';

function BackupItem({ backup }: { backup: BackupFile }): ReactNode {
  const call = useCall();
  const state = useConsoleState();
  const [task, setTask] = useState<'save' | 'restore' | null>(null);
  const { fileName } = backup;
  const time = formatTime(backup.madeAt);

  async function save(): Promise<void> {
    if (task) return;
    setTask('save');
    const file = await call(desktop.saveBackup, { fileName }).catch(notifyFailure);
    if (file) notify('good', t('backups.savedAs', { file }));
    setTask(null);
  }

  return (
    <Item icon={Archive} title={time} note={`${formatBytes(backup.bytes)} · ${fileName}`}>
      <Button
        isSmall
        aria-label={t('backups.saveCopyOf', { time })}
        isPending={task === 'save'}
        onPress={() => void save()}
      >
        {t('backups.saveCopy')}
      </Button>
      {mayRestore(state) && (
        <Button
          isSmall
          aria-label={t('backups.restore.actionOf', { time })}
          onPress={() => setTask('restore')}
        >
          {t('backups.restore.action')}
        </Button>
      )}
      {task === 'restore' && (
        <RestoreDialog label={time} fileName={fileName} onClose={() => setTask(null)} />
      )}
    </Item>
  );
}

const shownAtFirst = 5;

export function BackupList({ files }: { files: BackupFile[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? files : files.slice(0, shownAtFirst);
  return (
    <ItemList>
      {shown.map((backup) => (
        <BackupItem key={backup.fileName} backup={backup} />
      ))}
      {shown.length < files.length && (
        <Item icon={Ellipsis} title={t('backups.older', { count: files.length - shown.length })}>
          <Button isSmall onPress={() => setShowsAll(true)}>
            {t('backups.showAll')}
          </Button>
        </Item>
      )}
    </ItemList>
  );
}
