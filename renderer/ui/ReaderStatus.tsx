import type { ReactNode } from 'react';
import type { Reader, ReaderState } from '../../contract/readers/index.ts';
import { t, useReaders } from '../core/index.ts';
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

export function ReaderPill({ state }: { state: ReaderState }): ReactNode {
  return <Pill tone={tones[state]}>{t(`readers.states.${state}`)}</Pill>;
}

export function useDeskReaderState(): ReaderState {
  // A keyboard-style reader cannot be detected, so it counts only once it has been used or calibrated.
  const known = useReaders().readers.filter(
    ({ family, lastTap, profile }) =>
      family !== 'keyboard' || lastTap !== null || profile.form !== 'automatic',
  );
  const states = Object.keys(tones) as ReaderState[];
  return states.find((state) => known.some((reader) => reader.state === state)) ?? 'disconnected';
}

/** The state of this desk's readers, live. */
export function ReaderStatus(): ReactNode {
  return (
    <span role="status">
      <ReaderPill state={useDeskReaderState()} />
    </span>
  );
}
