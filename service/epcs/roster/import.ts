import { detailsInput, joinDeaNumber, type Details, type ImportedPrescriber } from '#contract/epcs';
import { invalidFields, isRefusal, message, parseInput } from '#contract/platform/core';
import {
  directImporter,
  importJobs,
  wholeFile,
  type EntryResult,
  type ImportKind,
} from '#service/people/imports';
import { userNamed } from '#service/people/users';
import { asTimeAllows, type WriteContext } from '#service/platform/core';
import { Claimants } from './claims.ts';
import { readRosterFile, type RosterRow } from './file.ts';
import { entryOf, storeEntry, type Entry } from './prescriber.ts';
import { detailSaver } from './save.ts';
import { circumstancesOf, presentEntry } from './standing.ts';

/** An empty cell changes nothing, and a registration that the file lacks stays. */
function merged(known: Details | undefined, row: RosterRow): Details {
  const { deaNumber, suffix = null } = row;
  const registrations = [...(known?.registrations ?? [])];
  if (deaNumber) {
    const at = registrations.findIndex(
      (one) => one.deaNumber === deaNumber && one.suffix === suffix,
    );
    const { state = null, expiry = null } = registrations[at] ?? {};
    const registration = {
      deaNumber,
      suffix,
      state: row.deaState ?? state,
      expiry: row.deaExpiry ?? expiry,
    };
    registrations[at < 0 ? registrations.length : at] = registration;
  }
  const number = row.licence ?? known?.licence?.number;
  if (!number && (row.licenceState ?? row.licenceExpiry))
    throw invalidFields({ licence: message('prescribers', 'licenceMissing') });
  const licence = number === known?.licence?.number ? known?.licence : undefined;
  return parseInput(detailsInput, {
    npi: row.npi ?? known?.npi,
    emrId: row.emrId ?? known?.emrId,
    licence: number
      ? {
          number,
          state: row.licenceState ?? licence?.state,
          expiry: row.licenceExpiry ?? licence?.expiry,
        }
      : null,
    registrations,
  });
}

/** What lasts from one step to the next. */
interface Memory {
  claimants: Claimants;
  /** What a preview has saved, and undone, for each person. */
  rehearsed?: Map<string, Entry> | undefined;
}

async function saveRows(
  context: WriteContext,
  rows: RosterRow[],
  { claimants, rehearsed }: Memory,
): Promise<EntryResult<RosterRow>[]> {
  const [save, around] = [
    await detailSaver(context, { claimants }),
    await circumstancesOf(context),
  ];
  const redone = new Set<string>();
  /** So that a preview says the same wherever its steps happen to end. */
  const redo = async (userId: string): Promise<void> => {
    const earlier = !redone.has(userId) && rehearsed?.get(userId);
    redone.add(userId);
    if (earlier) await storeEntry(context, earlier);
  };
  const saveRow = async (row: RosterRow): Promise<Omit<EntryResult<RosterRow>, 'entry'>> => {
    const user = row.problem ? undefined : await userNamed(context, row.userName ?? '');
    if (!user)
      return {
        outcome: 'refused',
        note: row.problem ?? message('prescribers', 'userUnknown', { name: row.userName ?? '' }),
      };
    try {
      await redo(user.id);
      const details = merged((await entryOf(context, user.id))?.details, row);
      for (const rival of claimants.rivalsOf(user.id, details)) await redo(rival);
      const { entry, outcome, consequence } = await context.tentatively(() => save(user, details));
      rehearsed?.set(user.id, entry);
      const { warnings, blockers } = presentEntry(entry, around);
      const blocked =
        blockers.includes('facilityUnknown') && message('prescribers', 'facilityUnknown');
      return {
        outcome,
        note: [consequence, row.note, blocked, ...warnings].filter(Boolean).join(' '),
      };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return {
        outcome: 'refused',
        note: Object.values(error.failure.fields ?? [error.message]).join(' '),
      };
    }
  };
  const results: EntryResult<RosterRow>[] = [];
  for (const row of asTimeAllows(rows)) results.push({ entry: row, ...(await saveRow(row)) });
  return results;
}

const rosterImport: ImportKind<{ hints: null }, RosterRow, ImportedPrescriber> = {
  jobNames: { preview: 'previewPrescriberImport', real: 'importPrescribers' },
  permission: 'epcs.enrol',
  events: { started: 'prescriberImportStarted', ended: 'prescriberImportEnded' },
  async open(reading, run) {
    const memory: Memory = {
      claimants: await new Claimants().catchUp(reading),
      rehearsed: run.isRehearsal ? new Map() : undefined,
    };
    return wholeFile(readRosterFile, (context, rows) =>
      context.tentatively(() => saveRows(context, rows, memory), run),
    )(reading, run);
  },
  exampleOf: ({ userName = '', deaNumber, suffix = null }) => ({
    userName,
    dea: deaNumber ? joinDeaNumber({ deaNumber, suffix }) : null,
  }),
  rowOf: ({ userName = '', npi, deaNumber, suffix, deaExpiry }) => ({
    userName,
    npi: npi ?? null,
    deaNumber: deaNumber ?? null,
    deaSuffix: suffix ?? null,
    deaExpiry: deaExpiry ?? null,
  }),
};

export const rosterJobs = importJobs(rosterImport);

export const importPrescriberFile = directImporter(rosterImport);
