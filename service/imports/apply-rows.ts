import {
  isRefusal,
  message,
  parseInput,
  type ErrorName,
  type Refusal,
} from '../../contract/core/index.ts';
import type { RowExample } from '../../contract/imports/index.ts';
import type { Seats } from '../../contract/plans/index.ts';
import { userFields, userStatus } from '../../contract/users/index.ts';
import type { WriteContext } from '../core/index.ts';
import { addGroup, insertMemberships, setMembership, type GroupRow } from '../groups/index.ts';
import {
  caselessKey,
  editUser,
  findManagedUser,
  insertUsers,
  nameClashes,
  newUserRow,
  seatGiver,
  setActive,
  subjectOf,
  type UserExtensions,
  type UserRow,
} from '../users/index.ts';
import { reasonFor, type CheckedRow, type GoodRow } from './check-row.ts';
import { lookUp, planNewcomer, planUpdate, type Known, type Update } from './plan.ts';

export interface RowResult {
  row: CheckedRow;
  outcome: RowExample['outcome'];
  note: string;
}

export interface Applying {
  extensions: UserExtensions;
  fileName: string;
  isRehearsal: boolean;
  /** Those that a rehearsal has given out so far. */
  rehearsedSeats?: Seats;
}

interface Newcomer {
  result: RowResult;
  user: UserRow;
  role: string;
  groups: string[];
}

/** An update goes through every rule by itself, so this many take as long as a full run of newcomers. */
const mostUpdatesAtOnce = 50;

const overreaching: ErrorName[] = ['accountAboveYours', 'roleAboveYours', 'lastOwner', 'forbidden'];

/** Finds the groups of these names, and adds those that are missing. */
async function ensureGroups(
  context: WriteContext,
  groups: Known['groups'],
  names: string[],
): Promise<GroupRow[]> {
  const found: GroupRow[] = [];
  for (const name of names) {
    const group = groups.get(caselessKey(name)) ?? (await addGroup(context, name));
    groups.set(group.nameKey, group);
    found.push(group);
  }
  return found;
}

/** Groups come last: nothing refuses after them, so none is ever made and then undone. */
async function applyUpdate(
  context: WriteContext,
  { extensions, fileName }: Applying,
  known: Known,
  personId: string,
  { fields, isActive, joins }: Update,
): Promise<void> {
  parseInput(userFields.pick({ aliases: true }), { aliases: fields.aliases });
  const before = await findManagedUser(context, personId);
  const after = await editUser(context, extensions, before, fields, () => ({ file: fileName }));
  if (isActive !== null) await setActive(context, extensions, after, isActive);
  for (const group of await ensureGroups(context, known.groups, joins))
    await setMembership(context, group, after, true);
}

/** A slip in a file is only counted. A row that reaches past the importer's role is logged by itself. */
function logIfOverreaching(
  context: WriteContext,
  { fileName }: Applying,
  person: UserRow | undefined,
  refused: Refusal,
): void {
  const { error, details } = refused.failure;
  if (!overreaching.includes(error)) return;
  context.audit({
    event: person ? 'userEdited' : 'userAdded',
    subject: person && subjectOf(person),
    failure: error,
    detail: { ...details, file: fileName },
  });
}

function newcomerFrom(context: WriteContext, known: Known, row: GoodRow): Newcomer {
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

async function addNewcomers(
  context: WriteContext,
  { fileName, isRehearsal, rehearsedSeats }: Applying,
  known: Known,
  candidates: Newcomer[],
): Promise<void> {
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
  const memberships = newcomers.flatMap(({ user, groups }) =>
    groups.map((name) => ({
      groupId: known.groups.get(caselessKey(name))?.id ?? '',
      userId: user.id,
    })),
  );
  await insertMemberships(context, memberships);
}

/**
 * Applies as many of the rows as fit in one short transaction, each wholly or not at all. A
 * rehearsal goes through the same rules, and is then undone.
 */
export function applyRows(
  context: WriteContext,
  applying: Applying,
  rows: CheckedRow[],
): Promise<{ results: RowResult[]; newGroups: string[] }> {
  const apply = async (): ReturnType<typeof applyRows> => {
    const known = await lookUp(
      context,
      rows.filter((row) => row.user !== undefined),
    );
    const groupsBefore = known.groups.size;
    const results: RowResult[] = [];
    const newcomers: Newcomer[] = [];
    let updates = 0;

    const settle = async (row: GoodRow): Promise<RowResult> => {
      const person = known.people.get(caselessKey(row.user.userName));
      if (!person) {
        const newcomer = newcomerFrom(context, known, row);
        newcomers.push(newcomer);
        return newcomer.result;
      }
      const update = planUpdate(context, known, person, row.user);
      if (update.notes.length === 0) return { row, outcome: 'unchanged', note: '' };
      updates += 1;
      await context.tentatively(() => applyUpdate(context, applying, known, person.id, update));
      return { row, outcome: 'updated', note: update.notes.join(' · ') };
    };

    for (const row of rows) {
      if (updates === mostUpdatesAtOnce) break;
      try {
        results.push(row.user ? await settle(row) : { row, outcome: 'refused', note: row.problem });
      } catch (error) {
        if (!isRefusal(error)) throw error;
        results.push({ row, outcome: 'refused', note: reasonFor(error) });
        logIfOverreaching(
          context,
          applying,
          known.people.get(caselessKey(row.user?.userName ?? '')),
          error,
        );
      }
    }
    await addNewcomers(context, applying, known, newcomers);
    const newGroups = [...known.groups.values()].slice(groupsBefore).map(({ name }) => name);
    return { results, newGroups };
  };
  return applying.isRehearsal ? context.tentatively(apply, applying) : apply();
}
