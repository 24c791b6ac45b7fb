import type { ReactNode } from 'react';
import type { Token } from '#contract/methods/hardware-tokens';
import { paths } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Pill, Text, TwoLines } from '#renderer/ui';

export const importPath = `${paths.tokens}/import`;

export function shapeOf({
  type,
  digits,
  period,
}: Pick<Token, 'type' | 'digits' | 'period'>): string {
  return t(`tokens.shapes.${type}`, { digits, period });
}

export const makeOf = ({ manufacturer, model }: Token): string =>
  [manufacturer, model].filter(Boolean).join(' ');

/** Less than one step is within what sign-in allows anyway. */
export function driftOf({ drift, period }: Token): string | undefined {
  if (!period || Math.abs(drift) < period) return undefined;
  return t(drift > 0 ? 'tokens.ahead' : 'tokens.behind', { seconds: Math.abs(drift) });
}

export function TokenLine({ token }: { token: Token }): ReactNode {
  return (
    <TwoLines strong note={[makeOf(token), shapeOf(token)].filter(Boolean).join(' · ')}>
      <Text number>{token.serial}</Text>
    </TwoLines>
  );
}

const tones = { available: 'neutral', assigned: 'good', pending: 'caution', lost: 'bad' } as const;

export function TokenStatus({ token: { state, isActive } }: { token: Token }): ReactNode {
  const status = state === 'assigned' && !isActive ? 'pending' : state;
  return <Pill tone={tones[status]}>{t(`tokens.states.${status}`)}</Pill>;
}
