import { roleIds } from '#contract/people/roles';
import { userStatus, type CallerVerification } from '#contract/people/users';
import { invalidFields, message, refusal } from '#contract/platform/core';
import type { ReadContext } from '#service/platform/core';
import { isCallerProven } from './caller-proof.ts';
import type { UserExtensions } from './extensions.ts';
import { fullName, isLockedByHand, isOneOf, refuseOver, type UserRow } from './user.ts';

export function refuseIfOwnAccount(context: ReadContext, ...users: UserRow[]): void {
  const own = users.find(({ id }) => id === context.actor.id);
  if (own) refuseOver(context, own, refusal('ownAccount'));
}

/** Under the company's write lock, two owners cannot each remove the other. */
export async function refuseIfLastOwner(
  context: ReadContext,
  { canSignInAnywhere }: UserExtensions,
  leaving: UserRow[],
  field?: string,
): Promise<void> {
  const owners = leaving.filter(({ roleId }) => roleId === roleIds.owner);
  const last = owners.at(-1);
  if (!last) return;
  context.lockCompany();
  const others = await context.db
    .selectFrom('users')
    .selectAll()
    .where('roleId', '=', roleIds.owner)
    .where('status', '=', userStatus.active)
    .where((row) => row.not(isOneOf(context, owners, 'id')))
    .where('id', 'in', canSignInAnywhere(context))
    .execute();
  if (others.every((owner) => isLockedByHand(owner, context.now)))
    refuseOver(context, last, refusal('lastOwner', { name: fullName(last) }, field));
}

/** For a change that could hand an account to an impostor. Returns what the log must say of it. */
export async function demandVerification(
  context: ReadContext,
  user: UserRow,
  verification: CallerVerification | undefined,
): Promise<{ verifiedBy?: string; ticket?: string }> {
  if (verification?.method === 'push' && !(await isCallerProven(context, user)))
    throw invalidFields({ 'verification.method': message('fields', 'pushNotApproved') });
  if (verification?.method === 'callBack' && !user.mobile)
    throw invalidFields({ 'verification.method': message('fields', 'noNumberOnRecord') });
  if (verification) return { verifiedBy: verification.method, ticket: verification.ticket };
  if (user.id === context.actor.id) return {};
  throw refusal('verificationNeeded', { name: fullName(user) });
}
