import { Archive } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { backups, lastRestorePath } from '#contract/hosting/backups';
import { t, useConsoleState, useOperation } from '#renderer/core';
import { RestoreButton } from '#renderer/features/platform/companies';
import { Alert, Card, EmptyState, Loaded } from '#renderer/ui';
import { BackupList } from './BackupList.tsx';
import { BackUpNow } from './BackUpNow.tsx';
import { RecoveryPhrase } from './RecoveryPhrase.tsx';
import { ScheduleForm } from './ScheduleForm.tsx';

export default function BackupsTab(): ReactNode {
  const query = useOperation(backups.overview, {});
  const restore = useOperation(backups.lastRestore, {}).data?.restore;
  const { serverAddress } = useConsoleState();
  // The form starts afresh from what was saved, so that no password stays in it.
  const [saves, setSaves] = useState(0);
  const onSaved = (): void => void query.refetch().then(() => setSaves(saves + 1));
  return (
    <Loaded query={query}>
      {({ schedule, usualFolder, lastFailure, files, phrase, isStale, staysOnDisk }) => (
        <>
          {lastFailure && <Alert tone="bad">{t('backups.failed', { reason: lastFailure })}</Alert>}
          {isStale && <Alert tone="caution">{t('backups.stale')}</Alert>}
          {staysOnDisk && <Alert tone="caution">{t('backups.onDisk')}</Alert>}
          {phrase && <RecoveryPhrase isKept={phrase === 'kept'} />}
          <Card
            title={t('backups.title')}
            isFlush
            actions={
              <>
                <RestoreButton isSmall />
                <BackUpNow />
              </>
            }
          >
            {files.length > 0 ? (
              <BackupList files={files} />
            ) : (
              <EmptyState icon={Archive} title={t('backups.none')} hint={t('backups.noneHint')} />
            )}
          </Card>
          {restore && <Link to={lastRestorePath}>{t('lastRestore.link')}</Link>}
          {serverAddress && <Alert tone="info">{t('backups.onServer')}</Alert>}
          <ScheduleForm
            key={saves}
            schedule={schedule}
            hasPhrase={phrase !== null}
            usualFolder={usualFolder}
            onSaved={onSaved}
          />
        </>
      )}
    </Loaded>
  );
}
