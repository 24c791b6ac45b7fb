import { atom, useAtom } from 'jotai';
import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { useOperation } from '#renderer/core';
import { UpdateReady } from './UpdateLine.tsx';

const putOffAtom = atom<string | null>(null);

/** A line on the dashboard, where no form is open and nobody is being helped. */
export default function UpdateOffer(): ReactNode {
  const progress = useOperation(desktop.updateStatus, {}, { everyMs: 60_000 }).data?.progress;
  const [putOff, setPutOff] = useAtom(putOffAtom);
  if (progress?.name !== 'ready' || progress.version === putOff) return null;
  return <UpdateReady version={progress.version} onLater={() => setPutOff(progress.version)} />;
}
