// Whoever resets a person's password or PIN must not come by the passwords that they have stored.
import { factorsWhere, factorTraits, type FactorName } from '#contract/sign-in/factors';
import { signedInUser } from '#service/people/users';
import type { Reaction, ReadContext } from '#service/platform/core';
import { challengesFor, type Factors } from '#service/sign-in/factors';

export interface Guard {
  /** 1 from a reset on, until the credential is stored again. */
  isWithheld: number;
  /** The factors that the person held when they stored it, and that nobody has replaced since. */
  trustedFactors: string;
}

const trustable = factorsWhere(({ isOwnersAlone }) => isOwnersAlone);
const onPhone = trustable.filter((name) => factorTraits[name].carrier === 'phone');

export const trustedBy = ({ trustedFactors }: Guard): FactorName[] =>
  trustable.filter((name) => trustedFactors.split(',').includes(name));

export async function newGuard(context: ReadContext, factors: Factors): Promise<Guard> {
  const held = await challengesFor(context, factors, await signedInUser(context), trustable);
  return { isWithheld: 0, trustedFactors: held.map(({ factor }) => factor).join() };
}

export const withholdAfterReset: Reaction = async (context, record) => {
  const { actor = context.actor, event, subject, detail } = record;
  const factor = event === 'factorSet' ? detail?.factor : 'password';
  const isSecret = factor === 'password' || factor === 'pin';
  // A link goes to an address that the help desk can change.
  const isOwn = actor.id === subject?.id && !detail?.link;
  // This one took the old password.
  if (!subject || (isOwn && event === 'passwordChanged')) return;

  const replaced: readonly unknown[] = onPhone.some((name) => name === factor) ? onPhone : [factor];
  const stored = await context.db
    .selectFrom('storedCredentials')
    .select(['targetId', 'isWithheld', 'trustedFactors'])
    .where('userId', '=', subject.id)
    .execute();
  for (const { targetId, ...guard } of stored) {
    // After a reset, what looks like their own change may be that of whoever reset it.
    if (isSecret && isOwn && !guard.isWithheld) continue;
    const trusted = trustedBy(guard).filter((name) => !replaced.includes(name));
    await context.db
      .updateTable('storedCredentials')
      .set({ isWithheld: isSecret ? 1 : guard.isWithheld, trustedFactors: trusted.join() })
      .where((row) => row.and({ userId: subject.id, targetId }))
      .execute();
  }
};
