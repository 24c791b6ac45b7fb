import { userFields } from '#contract/people/users';
import { isRefusal, message, parseInput, type ErrorName, Refusal } from '#contract/platform/core';
import { setMembership } from '#service/people/groups';
import {
  caselessKey,
  deactivateLeaver,
  editUser,
  findManagedUser,
  fullName,
  giveRole,
  reactivateLeaver,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import { stepTimer, type WriteContext } from '#service/platform/core';
import { asRemover, ensureGroups, type Applying, type RowResult } from './applying.ts';
import { reasonFor, type CheckedRow, type GoodRow } from './check-row.ts';
import { addNewcomers, newcomerFrom, type Newcomer } from './newcomers.ts';
import { plainAmong } from './plain-updates.ts';
import { lookUp, planUpdate, type Known, type Update } from './plan.ts';
import { deactivateDespite, deactivateIfDeleted } from './refused-leavers.ts';

const overreaching: ErrorName[] = [
  'accountAboveYours',
  'roleAboveYours',
  'lastOwner',
  'forbidden',
  'notAddedAgain',
];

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
