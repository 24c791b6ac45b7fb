import type { ReactNode } from 'react';
import type { Reader, ReaderState } from '#contract/methods/readers';
import { t, useReaders } from '#renderer/core';
import { Pill, type Tone } from './Status.tsx';

/** In the order in which one reader's state speaks for all of them. */
const tones: Record<ReaderState, Tone> = {
  cardPresent: 'info',
  unreadable: 'bad',
  cardLeftOn: 'caution',
  ready: 'good',
  disconnected: 'neutral',
};

export function readerName({ name, family }: Reader): string {
  return name || t(`readers.families.${family}`);
}

export function ReaderPill({ reader }: { reader: Reader | undefined }): ReactNode {
  const state = reader?.state ?? 'disconnected';
  const words = t(`readers.states.${state}`);
  return (
    <Pill tone={tones[state]}>
      {reader?.family === 'simulated' ? t('readers.simulatedState', { state: words }) : words}
    </Pill>
  );
}

/** The reader whose state speaks for the desk. */
export function useDeskReader(): Reader | undefined {
  const { readers } = useReaders();
  return Object.keys(tones).flatMap((state) =>
    readers.filter((reader) => reader.state === state),
  )[0];
}

/** The state of this desk's readers, live. */
export function ReaderStatus(): ReactNode {
  return (
    <span role="status">
      <ReaderPill reader={useDeskReader()} />
    </span>
  );
}
