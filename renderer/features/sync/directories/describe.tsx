import type { ReactNode } from 'react';
import { paths } from '#contract/platform/core';
import { syncOutcomes, syncStatus, type Directory, type Run } from '#contract/sync/directories';
import { t } from '#renderer/core';
import { Pill, type Tone } from '#renderer/ui';

export const connectPath = (kind: string): string => `${paths.directories}/connect/${kind}`;

const tones: Record<keyof typeof syncStatus, Tone> = {
  inQueue: 'info',
  inProgress: 'info',
  synced: 'good',
  partiallySynced: 'caution',
  accessTokenError: 'bad',
  reauthorize: 'bad',
  errorOccurred: 'bad',
};

const names = Object.keys(syncStatus) as (keyof typeof syncStatus)[];

export function RunStatus({ run }: { run: Run }): ReactNode {
  const name = names.find((one) => syncStatus[one] === run.status) ?? 'errorOccurred';
  if (run.kind === 'preview' && run.endedAt && run.status <= syncStatus.partiallySynced)
    return <Pill tone="neutral">{t('directories.previewed')}</Pill>;
  return (
    <Pill tone={tones[name]}>
      {run.isHeld ? t('directories.held') : t(`directories.statuses.${name}`)}
    </Pill>
  );
}

export function DirectoryStatus({ directory }: { directory: Directory }): ReactNode {
  const run = directory.running ?? directory.lastSync;
  if (run && (directory.isEnabled || directory.running)) return <RunStatus run={run} />;
  return (
    <Pill tone="neutral">
      {t(directory.isEnabled ? 'directories.never' : 'directories.paused')}
    </Pill>
  );
}

export const isRehearsal = ({ kind, isHeld }: Run): boolean => kind === 'preview' || isHeld;

export function changesOf(run: Run): string {
  const tense = isRehearsal(run) ? 'would' : 'did';
  const parts = syncOutcomes
    .filter((outcome) => run.counts[outcome] > 0)
    .map(
      (outcome) =>
        `${t(`directories.${tense}.${outcome}`)}: ${run.counts[outcome].toLocaleString('en-US')}`,
    );
  return parts.join(' · ') || t('directories.noChange');
}
