import type { Credential } from '../../contract/epcs/index.ts';
import { factorName, factorTraits } from '../../contract/factors/index.ts';
import type { ReadContext } from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import type { UserRow } from '../users/index.ts';

export type Held = Pick<Credential, 'factor' | 'deviceId' | 'label' | 'model'>;

export const witnessable = factorName.options.filter(
  (name) => factorTraits[name].epcs && !name.endsWith('Push'),
);

/** A password or a PIN has no device, and goes by its factor's name. */
export async function heldBy(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<Held[]> {
  const held: Held[] = [];
  for (const factor of witnessable) {
    if (!(await factors[factor].challenge(context, user))) continue;
    const devices = (await factors[factor].devices?.(context, user)) ?? [
      { id: factor, label: '', model: null },
    ];
    held.push(...devices.map(({ id, label, model }) => ({ factor, deviceId: id, label, model })));
  }
  return held;
}
