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
import type { WriteContext } from '#service/platform/core';
import { readRosterFile, type RosterRow } from './file.ts';
import { entryOf } from './prescriber.ts';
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

async function saveRows(
  context: WriteContext,
  rows: RosterRow[],
): Promise<EntryResult<RosterRow>[]> {
  const [save, around] = [await detailSaver(context), await circumstancesOf(context)];
  const saveRow = async (row: RosterRow): Promise<Omit<EntryResult<RosterRow>, 'entry'>> => {
    const user = row.problem ? undefined : await userNamed(context, row.userName ?? '');
    if (!user)
      return {
        outcome: 'refused',
        note: row.problem ?? message('prescribers', 'userUnknown', { name: row.userName ?? '' }),
      };
    try {
      const details = merged((await entryOf(context, user.id))?.details, row);
      const { entry, outcome, consequence } = await context.tentatively(() => save(user, details));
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
  for (const row of rows) results.push({ entry: row, ...(await saveRow(row)) });
  return results;
}

const rosterImport: ImportKind<{ hints: null }, RosterRow, ImportedPrescriber> = {
  jobNames: { preview: 'previewPrescriberImport', real: 'importPrescribers' },
  permission: 'epcs.enrol',
  events: { started: 'prescriberImportStarted', ended: 'prescriberImportEnded' },
  open: wholeFile(readRosterFile, (context, rows, { isRehearsal }) =>
    context.tentatively(() => saveRows(context, rows), { isRehearsal }),
  ),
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
