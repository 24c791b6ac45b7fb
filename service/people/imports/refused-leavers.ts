// A removal waits for nothing, not even for the rest of its row.
import { userStatus } from '#contract/people/users';
import { isRefusal, message, Refusal } from '#contract/platform/core';
import {
  caselessKey,
  deactivateLeaver,
  findManagedUser,
  isSamePerson,
  type UserRow,
} from '#service/people/users';
import { type WriteContext } from '#service/platform/core';
import { type Known } from './plan.ts';
import { asRemover, type Applying, type RowResult } from './applying.ts';

/** A row that says inactive deactivates its person even when the rest of it is refused. */
export async function deactivateDespite(
  context: WriteContext,
  applying: Applying,
  person: UserRow,
  refused: RowResult,
): Promise<RowResult> {
  const { extensions } = applying;
  if (person.status !== userStatus.active) return refused;
  const { row, note: about } = refused;
  let outcome: boolean | Refusal = false;
  try {
    if (context.actor.permissions.includes('users.deactivate') && (row.user ?? !row.isRepeated)) {
      const user = await findManagedUser(context, person.id);
      outcome = await deactivateLeaver(context, extensions, user, asRemover(applying));
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  // The last owner has an alert of their own.
  if (outcome instanceof Refusal) return refused;
  await extensions.raiseAlert(context, {
    kind: outcome ? 'partLeftOut' : 'leaverKept',
    user: person,
    about,
  });
  if (!outcome) return refused;
  const note = message('imports', 'onlyDeactivated', { reason: refused.note });
  return { ...refused, outcome: 'updated', note, isPartial: true };
}

/** So that a restore does not let in someone whom the file has as a leaver. */
export async function deactivateIfDeleted(
  context: WriteContext,
  applying: Applying,
  known: Known,
  leaver: Parameters<typeof isSamePerson>[0],
): Promise<void> {
  if (!context.actor.permissions.includes('users.deactivate')) return;
  for (const user of known.deleted.get(caselessKey(leaver.userName)) ?? [])
    if (isSamePerson(user, leaver) !== false)
      await deactivateLeaver(context, applying.extensions, user, asRemover(applying));
}
