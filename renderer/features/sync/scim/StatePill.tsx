import type { ReactNode } from 'react';
import type { Provisioning } from '#contract/sync/scim';
import { t } from '#renderer/core';
import { Pill, type Tone } from '#renderer/ui';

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
