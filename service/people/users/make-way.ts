import { userStatus } from '#contract/people/users';
import type { WriteContext } from '#service/platform/core';
import type { UserExtensions } from './extensions.ts';
import { userNamed } from './names.ts';
import { editUser } from './save-user.ts';
import { aliasesOf, caselessKey, findManagedUser, type UserRow } from './user.ts';

async function releaseLeaversAlias(
  context: WriteContext,
  extensions: UserExtensions,
  name: string,
): Promise<void> {
  const holder = await userNamed(context, name);
  if (holder?.sourceId !== context.actor.id || holder.status === userStatus.active) return;
  const aliases = aliasesOf(holder).filter((alias) => caselessKey(alias) !== caselessKey(name));
  if (aliases.length < aliasesOf(holder).length)
    await editUser(
      context,
      extensions,
      await findManagedUser(context, holder.id),
      { aliases },
      () => ({}),
    );
}

/**
 * Frees a user name and an address for someone whom the acting source has given them to. A former
 * holder of that same source keeps their record, under a name that says so.
 */
export async function makeWayFor(
  context: WriteContext,
  extensions: UserExtensions,
  wanted: { id?: string | undefined; userName: string; email?: string | null | undefined },
  hasGivenUp: (holder: UserRow, field: 'userName' | 'email') => boolean,
): Promise<void> {
  await releaseLeaversAlias(context, extensions, wanted.userName);
  for (const field of ['userName', 'email'] as const) {
    const holder = await context.db
      .selectFrom('users')
      .selectAll()
      .where(`${field}Key`, '=', caselessKey(wanted[field] ?? ''))
      .executeTakeFirst();
    const isInTheWay = holder && holder.id !== wanted.id && holder.sourceId === context.actor.id;
    if (!isInTheWay || !hasGivenUp(holder, field)) continue;
    const former = `${holder.userName.slice(0, 100)}~former-${holder.id.slice(-6)}`;
    const change = field === 'email' ? { email: null } : { userName: former };
    await editUser(
      context,
      extensions,
      await findManagedUser(context, holder.id),
      change,
      () => ({}),
    );
  }
}
