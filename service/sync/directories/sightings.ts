// What Lanyard learns from a directory between two syncs: that it is down, or that someone has left it.
import { userStatus } from '#contract/people/users';
import { isMassRemoval } from '#contract/sync/directories';
import { deactivateLeaver, findUser, removalsBy, type UserExtensions } from '#service/people/users';
import { countOf, type WriteContext } from '#service/platform/core';
import { closeAlert, raiseAlert } from '#service/sign-in/alerts';
import { actorOf, type StoredDirectory } from './directory.ts';
import { lastSyncOf } from './present.ts';

export type Sighting = 'enabled' | 'disabled' | 'gone' | 'down';

let extensions: UserExtensions | undefined;

/** The hooks of a deactivation are made from the table of factors, so they cannot be given to it. */
export function deactivateLeaversWith(composed: UserExtensions): void {
  extensions = composed;
}

/** A wrong filter or a lost right makes everyone look gone. That is for a sync, and its review, to settle. */
async function awaitsReview(context: WriteContext, { id }: StoredDirectory): Promise<boolean> {
  const last = await lastSyncOf(context, id);
  if (last?.isHeld) return true;
  const since = last?.endedAt ? Date.parse(last.endedAt) : 0;
  const removed = await countOf(removalsBy(context, id).where('removedAt', '>', since));
  const people = context.db.selectFrom('users').where('sourceId', '=', id);
  const active = await countOf(people.where('status', '=', userStatus.active));
  return isMassRemoval(removed + 1, removed + active);
}

export async function noteSighting(
  context: WriteContext,
  directory: StoredDirectory,
  userId: string,
  sighting: Sighting,
): Promise<void> {
  const alert = { kind: 'directoryDown', about: directory.name } as const;
  await (sighting === 'down' ? raiseAlert : closeAlert)(context, alert);
  if (sighting === 'down' || sighting === 'enabled') return;

  const user = await findUser(context, userId);
  if (user.sourceId !== directory.id) return;
  if (sighting === 'gone' && (await awaitsReview(context, directory)))
    return raiseAlert(context, { kind: 'removalsHeld', about: directory.name });
  if (!extensions) throw new Error('deactivateLeaversWith has not been called.');
  const actor = actorOf(directory);
  const asDirectory: WriteContext = {
    ...context,
    actor,
    audit: (entry) => context.audit({ actor, ...entry }),
  };
  await deactivateLeaver(asDirectory, extensions, user, directory);
}
