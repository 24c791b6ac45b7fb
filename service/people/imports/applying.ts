// What the parts of a user import share while they apply its rows.
import type { RowExample } from '#contract/people/imports';
import type { Seats } from '#contract/platform/plans';
import { addGroups, type GroupRow } from '#service/people/groups';
import { byImport, caselessKey, type UserExtensions } from '#service/people/users';
import { type WriteContext } from '#service/platform/core';
import { type CheckedRow } from './check-row.ts';
import { type Known } from './plan.ts';

export interface RowResult {
  row: CheckedRow;
  outcome: RowExample['outcome'];
  note: string;
  /** Part of the row was not applied, and the note says why. */
  isPartial?: true;
}

export interface Applying {
  extensions: UserExtensions;
  fileName: string;
  isRehearsal: boolean;
  /** Those that a rehearsal has given out so far. */
  rehearsedSeats?: Seats;
}

/** Finds the groups of these names, and adds those that are missing. */
export async function ensureGroups(
  context: WriteContext,
  groups: Known['groups'],
  names: string[],
): Promise<GroupRow[]> {
  const missing = Map.groupBy(
    names.filter((name) => !groups.has(caselessKey(name))),
    caselessKey,
  );
  const firstSpellings = Array.from(missing.values(), ([name = '']) => name);
  for (const group of await addGroups(context, firstSpellings)) groups.set(group.nameKey, group);
  return names.flatMap((name) => groups.get(caselessKey(name)) ?? []);
}

export const asRemover = ({ fileName }: Applying) => ({
  id: byImport,
  name: fileName,
  detail: { file: fileName },
});
