import { hasProvider, tellOfFactorChange } from '#service/people/messaging';
import { subjectOf, type UserRow } from '#service/people/users';
import { demandFreshFactor, isAmong, type WriteContext } from '#service/platform/core';
import { noteFactorOwed } from '#service/sign-in/decision';
import { forgetProof, provenAddress } from './addresses.ts';

/** Changing a proven address removes a factor, and is treated as that. */
async function forgetChangedOf(
  context: WriteContext,
  before: UserRow,
  after: UserRow,
): Promise<void> {
  const { actor } = context;
  for (const kind of ['email', 'mobile'] as const) {
    if (before[kind] === after[kind] || !(await provenAddress(context, before, kind))) continue;
    // An enrolment acts as the person too, with no permission, and has had its own check.
    if (actor.id === before.id && actor.permissions.length > 0) demandFreshFactor(context);
    await forgetProof(context, before, kind);
    // Or a new number in a file would switch their second factor off.
    const isRedirected = kind === 'mobile' && after.mobile && actor.id !== before.id;
    if (isRedirected && (await hasProvider(context, 'sms'))) await noteFactorOwed(context, before);
    // The usual notice leaves after the change, and so would reach only the new address.
    if (kind === 'email')
      await tellOfFactorChange(context, {
        event: 'factorRemoved',
        subject: subjectOf(before),
        detail: { factor: kind },
      });
  }
}

export async function forgetChangedAddresses(
  context: WriteContext,
  edits: Record<'before' | 'after', UserRow>[],
): Promise<void> {
  const ids = edits.flatMap(({ before, after }) =>
    before.email === after.email && before.mobile === after.mobile ? [] : before.id,
  );
  if (ids.length === 0) return;
  const proofs = context.db.selectFrom('provenAddresses').select('userId');
  const proven = await proofs.where(isAmong(context, 'userId', ids)).execute();
  const holders = new Set(proven.map(({ userId }) => userId));
  for (const { before, after } of edits)
    if (holders.has(before.id)) await forgetChangedOf(context, before, after);
}
