// The rows of people who are not there yet. They are stored together, at the end of a step.
import { userStatus } from '#contract/people/users';
import { message } from '#contract/platform/core';
import { insertMemberships } from '#service/people/groups';
import {
  byImport,
  caselessKey,
  insertUsers,
  nameClashes,
  newUserRow,
  recordRemovals,
  seatGiver,
  type UserRow,
} from '#service/people/users';
import { type WriteContext } from '#service/platform/core';
import { reasonFor, type GoodRow } from './check-row.ts';
import { planNewcomer, type Known } from './plan.ts';
import { ensureGroups, type Applying, type RowResult } from './applying.ts';

export interface Newcomer {
  result: RowResult;
  user: UserRow;
  role: string;
  groups: string[];
}

export function newcomerFrom(context: WriteContext, known: Known, row: GoodRow): Newcomer {
  const { user: given, impliedEmail } = row;
  const role = planNewcomer(context, known, given);
  const user = newUserRow(
    {
      ...given,
      firstName: given.firstName ?? '',
      lastName: given.lastName ?? '',
      email: given.email ?? impliedEmail,
      roleId: role.id,
    },
    context.now,
  );
  if (given.active === false) user.status = userStatus.inactive;
  const note = [
    user.email,
    given.active === false && message('imports', 'inactive'),
    given.groups.length > 0 && message('imports', 'joins', { groups: given.groups.join('; ') }),
  ];
  const result: RowResult = { row, outcome: 'created', note: note.filter(Boolean).join(' · ') };
  return { result, user, role: role.name, groups: given.groups };
}

export async function addNewcomers(
  context: WriteContext,
  { fileName, isRehearsal, rehearsedSeats }: Applying,
  known: Known,
  candidates: Newcomer[],
): Promise<void> {
  if (candidates.length === 0) return;
  const clashOf = await nameClashes(
    context,
    candidates.map(({ user }) => user),
  );
  const lacksSeat = await seatGiver(context, isRehearsal ? rehearsedSeats : undefined);
  const newcomers = candidates.filter(({ user, result }) => {
    const clash = clashOf(user) ?? lacksSeat(user);
    if (clash) Object.assign(result, { outcome: 'refused', note: reasonFor(clash) });
    return !clash;
  });
  await ensureGroups(context, known.groups, [
    ...new Set(newcomers.flatMap(({ groups }) => groups)),
  ]);
  if (isRehearsal) return;

  await insertUsers(
    context,
    newcomers.map(({ user, role, groups }) => ({
      user,
      detail: {
        role,
        file: fileName,
        groups: groups.join('; ') || undefined,
        inactive: user.status === userStatus.inactive || undefined,
      },
    })),
  );
  const inactive = newcomers.flatMap(({ user }) => (user.status === userStatus.active ? [] : user));
  await recordRemovals(context, inactive, byImport);
  const memberships = newcomers.flatMap(({ user, groups }) =>
    groups.map((name) => ({
      groupId: known.groups.get(caselessKey(name))?.id ?? '',
      userId: user.id,
    })),
  );
  await insertMemberships(context, memberships);
}
