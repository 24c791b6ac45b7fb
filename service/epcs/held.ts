import { message } from '#contract/platform/core';
import type { Credential } from '#contract/epcs';
import { factorName, factorTraits } from '#contract/sign-in/factors';
import { sourceOf, type UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';

export type Held = Pick<Credential, 'factor' | 'deviceId' | 'label' | 'model'>;

export const nameOf = ({ factor, label }: Held): string =>
  `${message('factorsInMail', factor)} ${label}`.trim();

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

/** A password that a directory keeps can be reset there unseen, so it does not show who gave it. */
export async function showingWhoTheyAre<One extends Pick<Held, 'factor'>>(
  context: ReadContext,
  user: UserRow,
  held: One[],
): Promise<One[]> {
  const isKeptElsewhere = (await sourceOf(context, user))?.keepsPasswords;
  return held.filter(({ factor }) => !(isKeptElsewhere && factor === 'password'));
}
