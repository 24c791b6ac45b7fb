import type { ReactNode } from 'react';
import type { Provisioning } from '../../../contract/scim/index.ts';
import { t } from '../../core/index.ts';
import { Pill, type Tone } from '../../ui/index.ts';

const tones: Record<Provisioning['state'], Tone> = {
  notSetUp: 'neutral',
  off: 'neutral',
  running: 'info',
  retrying: 'bad',
  upToDate: 'good',
};

export function StatePill({ state }: Pick<Provisioning, 'state'>): ReactNode {
  return <Pill tone={tones[state]}>{t(`scim.out.states.${state}`)}</Pill>;
}

export const describeSent = ({ people, groups }: Provisioning): string =>
  `${t('scim.out.people', { count: people })}, ${t('scim.out.groups', { count: groups })}`;
