// Most rows of a weekly file change someone's details, add a group or end their access. Those are stored together.
import { joinGroups, type GroupRow } from '#service/people/groups';
import {
  byImport,
  deactivatePlainLeavers,
  draftEdit,
  isPlainLeaver,
  mayManage,
  nameClashes,
  readSources,
  storeEdits,
  type Edit,
  type UserExtensions,
  type UserRow,
} from '#service/people/users';
import type { WriteContext } from '#service/platform/core';
import type { Known, Update } from './plan.ts';

export interface PlainUpdates {
  /** Says whether nothing can refuse this person's update, which then waits for `store`. */
  take(person: UserRow): boolean;
  store(): Promise<void>;
}

/** Whatever a rule might object to is left out here, to go through every rule by itself. */
export async function plainAmong(
  context: WriteContext,
  { extensions, fileName }: { extensions: UserExtensions; fileName: string },
  known: Known,
  updates: Map<UserRow, Update>,
  groupsNamed: (names: string[]) => Promise<GroupRow[]>,
): Promise<PlainUpdates> {
  const isSourced = [...updates.keys()].some(({ sourceId }) => sourceId);
  const sources = isSourced ? await readSources(context) : undefined;
  const edits = new Map<UserRow, Edit>();
  for (const [person, { fields, isActive, notes }] of updates) {
    const { roleId, ...details } = fields;
    if (notes.length === 0 || roleId !== person.roleId) continue;
    if (isActive !== null && !isPlainLeaver(context, person)) continue;
    if (person.id === context.actor.id || !mayManage(context, known.roles, person)) continue;
    const edit = draftEdit(person, details);
    const owned = sources?.get(person.sourceId)?.ownedFields ?? [];
    if (!edit.changes.aliases && !owned.some((field) => edit.changes[field]))
      edits.set(person, edit);
  }
  const readdressed = [...edits.values()].filter(({ changes }) => changes.email);
  const clashOf = await nameClashes(
    context,
    readdressed.map(({ after }) => after),
  );
  for (const { before, after } of readdressed) if (clashOf(after)) edits.delete(before);

  const waiting: Edit[] = [];
  return {
    take(person) {
      const edit = edits.get(person);
      if (edit) waiting.push(edit);
      return edit !== undefined;
    },
    async store() {
      const taken = waiting.splice(0);
      await storeEdits(context, extensions, taken, { file: fileName });
      const leavers = taken.filter(({ before }) => updates.get(before)?.isActive === false);
      await deactivatePlainLeavers(
        context,
        extensions,
        leavers.map(({ after }) => after),
        { id: byImport, detail: { file: fileName } },
      );
      // Those that are missing are added together.
      await groupsNamed(taken.flatMap(({ before }) => updates.get(before)?.joins ?? []));
      const joins: Parameters<typeof joinGroups>[1] = [];
      for (const { before, after } of taken)
        for (const group of await groupsNamed(updates.get(before)?.joins ?? []))
          joins.push({ group, user: after });
      await joinGroups(context, joins);
    },
  };
}
