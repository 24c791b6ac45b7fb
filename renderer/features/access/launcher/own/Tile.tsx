import { useState, type ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import { launcher, opensInBrowser, type LauncherEntry } from '#contract/access/launcher';
import { paths } from '#contract/platform/core';
import { t, useConsoleState, useWrite } from '#renderer/core';
import { ApplicationIcon } from '#renderer/features/access/applications';
import { ActionsMenu, ConfirmDialog, notify, TwoLines } from '#renderer/ui';
import { CredentialDialog } from './credential.tsx';
import styles from './Launcher.module.css';
import { launchPath } from './request.ts';

interface TileProps {
  entry: LauncherEntry;
}

function noteOf(entry: LauncherEntry, isHosted: boolean): string | null | undefined {
  const { kind, url, actingFor, credential, description } = entry;
  const whose = actingFor && t('launcher.actingFor', { name: actingFor.fullName });
  if (isHosted && !opensInBrowser(kind)) {
    const limit = t(url ? 'launcher.linkOnly' : 'launcher.consoleOnly');
    return whose ? `${whose} · ${limit}` : limit;
  }
  if (whose) return whose;
  if (credential === 'moved') return t('launcher.moved');
  return description ?? URL.parse(url ?? '')?.host;
}

function Opener({ entry }: TileProps): ReactNode {
  const { isHosted } = useConsoleState();
  const { pathname } = useLocation();
  const face = {
    className: styles.opener,
    children: (
      <>
        <ApplicationIcon application={entry} />
        <TwoLines strong note={noteOf(entry, isHosted)}>
          {entry.name}
        </TwoLines>
      </>
    ),
  };
  if (!isHosted) return <Link {...face} to={launchPath(entry)} state={pathname} />;
  const href = opensInBrowser(entry.kind) ? launchPath(entry) : entry.url;
  return href ? <a {...face} href={href} target="_blank" rel="noreferrer" /> : <div {...face} />;
}

function TileMenu({ entry }: TileProps): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const [task, setTask] = useState<'store' | 'forget' | 'delete' | null>(null);
  const { applicationId, name, credential, isOwn } = entry;
  const onClose = (): void => setTask(null);
  const isStored = credential !== null && credential !== 'missing';
  return (
    <>
      <ActionsMenu
        label={t('launcher.actions', { name })}
        actions={[
          credential !== null && {
            label: t(isStored ? 'launcher.credential.change' : 'launcher.credential.store'),
            run: () => setTask('store'),
          },
          isStored && { label: t('launcher.forget.action'), run: () => setTask('forget') },
          isOwn && {
            label: t('launcher.own.edit'),
            run: () => void navigate(`${paths.editOwnApplication}?id=${applicationId}`),
          },
          isOwn && {
            label: t('launcher.delete.action'),
            isDanger: true,
            run: () => setTask('delete'),
          },
        ]}
      />
      {task === 'store' && <CredentialDialog entry={entry} onClose={onClose} />}
      {task && task !== 'store' && (
        <ConfirmDialog
          title={t(`launcher.${task}.title`, { name })}
          action={t(`launcher.${task}.action`)}
          isDanger
          onClose={onClose}
          onConfirm={async () => {
            const operation = task === 'delete' ? launcher.deleteOwn : launcher.forgetCredential;
            await write(operation, { applicationId });
            notify('good', t(`launcher.${task}.done`, { name }));
          }}
        >
          {t(`launcher.${task}.body`)}
        </ConfirmDialog>
      )}
    </>
  );
}

export function Tile({ entry, isCompact }: TileProps & { isCompact: boolean }): ReactNode {
  return (
    <li>
      <Opener entry={entry} />
      {!isCompact && !entry.actingFor && <TileMenu entry={entry} />}
    </li>
  );
}
