import { refusal } from '../../contract/core/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { userStatus, type CallerVerification } from '../../contract/users/index.ts';
import type { ReadContext } from '../core/index.ts';
import { fullName, isLockedByHand, type UserRow } from './user.ts';

export function refuseIfOwnAccount({ actor }: ReadContext, user: UserRow): void {
  if (user.id === actor.id) throw refusal('ownAccount');
}

/** A company's writes take turns, so two owners cannot each remove the other. */
export async function refuseIfLastOwner(
  { db, now }: ReadContext,
  user: UserRow,
  field?: string,
): Promise<void> {
  if (user.roleId !== roleIds.owner) return;
  const others = await db
    .selectFrom('users')
    .selectAll()
    .where('roleId', '=', roleIds.owner)
    .where('status', '=', userStatus.active)
    .where('id', '!=', user.id)
    .execute();
  if (others.every((owner) => isLockedByHand(owner, now)))
    throw refusal('lastOwner', { name: fullName(user) }, field);
}

/** For a change that could hand an account to an impostor. Returns what the log must say of it. */
export function demandVerification(
  { actor }: ReadContext,
  user: UserRow,
  verification: CallerVerification | undefined,
): { verifiedBy?: string; ticket?: string } {
  if (verification) return { verifiedBy: verification.method, ticket: verification.ticket };
  if (user.id === actor.id) return {};
  throw refusal('verificationNeeded', { name: fullName(user) });
}
