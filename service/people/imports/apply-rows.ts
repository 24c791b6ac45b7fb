import type { RowExample } from '#contract/people/imports';
import { userFields, userStatus } from '#contract/people/users';
import { isRefusal, message, parseInput, type ErrorName, Refusal } from '#contract/platform/core';
import type { Seats } from '#contract/platform/plans';
import { addGroup, insertMemberships, setMembership, type GroupRow } from '#service/people/groups';
import {
  byImport,
  caselessKey,
  deactivateLeaver,
  editUser,
  findManagedUser,
  fullName,
  giveRole,
  insertUsers,
  isSamePerson,
  nameClashes,
  newUserRow,
  reactivateLeaver,
  recordRemovals,
  seatGiver,
  subjectOf,
  type UserExtensions,
  type UserRow,
} from '#service/people/users';
import { stepTimer, type WriteContext } from '#service/platform/core';
import { reasonFor, type CheckedRow, type GoodRow } from './check-row.ts';
import { plainAmong } from './plain-updates.ts';
import { lookUp, planNewcomer, planUpdate, type Known, type Update } from './plan.ts';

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

interface Newcomer {
  result: RowResult;
  user: UserRow;
  role: string;
  groups: string[];
}

const overreaching: ErrorName[] = [
  'accountAboveYours',
  'roleAboveYours',
  'lastOwner',
  'forbidden',
  'notAddedAgain',
];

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

const asRemover = ({ fileName }: Applying) => ({
  id: byImport,
  name: fileName,
  detail: { file: fileName },
});

/** Groups come last: nothing refuses after them, so none is ever made and then undone. */
async function applyUpdate(
  context: WriteContext,
  applying: Applying,
  known: Known,
  personId: string,
  { fields, isActive, joins }: Update,
): Promise<void> {
  const { extensions, fileName } = applying;
  parseInput(userFields.pick({ aliases: true }), { aliases: fields.aliases });
  const before = await findManagedUser(context, personId);
  const { roleId = before.roleId, ...details } = fields;
  const edited = await editUser(context, extensions, before, details, () => ({ file: fileName }));
  await giveRole(context, extensions, [edited], roleId, { file: fileName });
  const after = { ...edited, roleId };
  const change = isActive ? reactivateLeaver : deactivateLeaver;
  const outcome =
    isActive !== null && (await change(context, extensions, after, asRemover(applying)));
  if (outcome instanceof Refusal) throw outcome;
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

/** A row that says inactive deactivates its person even when the rest of it is refused. */
async function deactivateDespite(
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

/** What only a person can give back. Returns the same in words. */
function logLeftOut(
  context: WriteContext,
  { fileName: file }: Applying,
  person: UserRow,
  { staysInactive, withheld }: Update,
): string[] {
  const [subject, details] = [
    subjectOf(person),
    { name: fullName(person), about: withheld.join('; ') },
  ];
  const notes: string[] = [];
  if (staysInactive) {
    context.audit({ event: 'userActivated', subject, failure: 'staysInactive', detail: { file } });
    notes.push(message('errors', 'staysInactive', details));
  }
  if (withheld.length > 0) {
    context.audit({
      event: 'userEdited',
      subject,
      failure: 'notGivenBack',
      detail: { file, about: details.about },
    });
    notes.push(message('errors', 'notGivenBack', details));
  }
  return notes;
}

/** So that a restore does not let in someone whom the file has as a leaver. */
async function deactivateIfDeleted(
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

/** A row that is refused here is left out, and meets the refusal again in its turn. */
function planUpdates(
  context: WriteContext,
  known: Known,
  rows: CheckedRow[],
): Map<UserRow, Update> {
  const updates = new Map<UserRow, Update>();
  for (const { user } of rows) {
    const person = user && known.people.get(caselessKey(user.userName));
    try {
      if (person) updates.set(person, planUpdate(context, known, person, user));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
  return updates;
}

/**
 * Applies as many of the rows as fit in one short transaction, each wholly or not at all, but for
 * its status. A rehearsal goes through the same rules, and is then undone.
 */
export function applyRows(
  context: WriteContext,
  applying: Applying,
  rows: CheckedRow[],
): Promise<{ results: RowResult[]; newGroups: string[] }> {
  const apply = async (): ReturnType<typeof applyRows> => {
    const known = await lookUp(context, rows);
    const groupsBefore = known.groups.size;
    const results: RowResult[] = [];
    const newcomers: Newcomer[] = [];
    const updates = planUpdates(context, known, rows);
    const plain = await plainAmong(context, applying, known, updates, (names) =>
      ensureGroups(context, known.groups, names),
    );
    // Only rows that go through the rules by themselves can take longer than was foreseen.
    let isUp: (() => boolean) | undefined;
    let wentAlone = false;
    const goAlone = async (): Promise<void> => {
      isUp ??= stepTimer(applying);
      wentAlone = true;
      await plain.store();
    };

    const settle = async (row: GoodRow): Promise<RowResult> => {
      const person = known.people.get(caselessKey(row.user.userName));
      if (!person) {
        const newcomer = newcomerFrom(context, known, row);
        newcomers.push(newcomer);
        return newcomer.result;
      }
      const update = updates.get(person) ?? planUpdate(context, known, person, row.user);
      const outcome = update.notes.length === 0 ? 'unchanged' : 'updated';
      if (outcome === 'updated' && !plain.take(person)) {
        await goAlone();
        await context.tentatively(() => applyUpdate(context, applying, known, person.id, update));
      }
      const leftOut = logLeftOut(context, applying, person, update);
      const note = [...leftOut, ...update.notes].join(' · ');
      return { row, outcome, note, ...(leftOut.length > 0 && { isPartial: true }) };
    };

    const settleOrRefuse = async (row: CheckedRow): Promise<RowResult> => {
      if (!row.user) return { row, outcome: 'refused', note: row.problem };
      return settle(row).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        logIfOverreaching(
          context,
          applying,
          known.people.get(caselessKey(row.user.userName)),
          error,
        );
        return { row, outcome: 'refused', note: reasonFor(error) };
      });
    };

    for (const row of rows) {
      if (wentAlone && isUp?.()) break;
      wentAlone = false;
      const result = await settleOrRefuse(row);
      const leaver = row.user ? row.user.active === false && row.user.userName : row.leaver;
      const person =
        result.outcome === 'refused' && leaver && known.people.get(caselessKey(leaver));
      if (person) await goAlone();
      else if (leaver && result.outcome === 'refused')
        await deactivateIfDeleted(context, applying, known, row.user ?? { userName: leaver });
      results.push(person ? await deactivateDespite(context, applying, person, result) : result);
    }
    await plain.store();
    await addNewcomers(context, applying, known, newcomers);
    const newGroups = [...known.groups.values()].slice(groupsBefore).map(({ name }) => name);
    return { results, newGroups };
  };
  return applying.isRehearsal ? context.tentatively(apply, applying) : apply();
}
