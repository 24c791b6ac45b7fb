import { stat } from 'node:fs/promises';
import path from 'node:path';
import { usualSchedule, type BackupSchedule } from '#contract/hosting/backups';
import { refusal } from '#contract/platform/core';
import { matchingRecords } from '#service/people/audit';
import { readCompany } from '#service/platform/companies';
import {
  countOf,
  days,
  hours,
  isoTime,
  sealedColumn,
  type DatabaseLocation,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { newRecoveryPhrase } from './phrase.ts';

export type ScheduleRow = BackupSchedule & {
  sealedPassword: string;
  /** Whether the password is a generated phrase, and someone has said that it is kept. */
  phrase: 'new' | 'kept' | null;
  isCopiedElsewhere: number;
  lastMadeAt: number | null;
  lastCopiedAt: number | null;
  lastFailure: string | null;
};

declare module '#service/platform/core' {
  interface CompanyTables {
    /** One row, in the company that runs the installation. */
    backupSchedules: ScheduleRow;
  }
}

export const passwordOwner = 'backup password';

export const sealedBackupPasswords = sealedColumn(
  'backupSchedules',
  'sealedPassword',
  ['companyId'],
  () => passwordOwner,
);

const unsaved: Schedule = {
  ...usualSchedule,
  phrase: 'new',
  ...{ isCopiedElsewhere: 0, lastMadeAt: null, lastCopiedAt: null, lastFailure: null },
};

export type Schedule = Omit<ScheduleRow, 'sealedPassword'>;

const storedSchedule = ({ db }: ReadContext): Promise<ScheduleRow | undefined> =>
  db.selectFrom('backupSchedules').selectAll().executeTakeFirst();

export const readSchedule = async (context: ReadContext): Promise<Schedule> =>
  (await storedSchedule(context)) ?? unsaved;

/** The first to need it stores it, with a new recovery phrase. */
export async function scheduleOf(context: WriteContext): Promise<ScheduleRow> {
  const stored = await storedSchedule(context);
  if (stored) return stored;
  const row = {
    ...unsaved,
    sealedPassword: context.keyring.seal(await newRecoveryPhrase(), passwordOwner),
  };
  await context.db.insertInto('backupSchedules').values(row).execute();
  return row;
}

export async function updateSchedule(
  context: WriteContext,
  columns: Partial<ScheduleRow>,
): Promise<void> {
  await scheduleOf(context);
  await context.db.updateTable('backupSchedules').set(columns).execute();
}

export function recoveryPhraseIn({ keyring }: ReadContext, schedule: ScheduleRow): string {
  if (!schedule.phrase) throw refusal('noRecoveryPhrase');
  return keyring.open(schedule.sealedPassword, passwordOwner);
}

export const recoveryPhraseOf = async (context: WriteContext): Promise<string> =>
  recoveryPhraseIn(context, await scheduleOf(context));

const staleAfter = ({ everyHours }: Schedule): number =>
  everyHours ? Math.max(2 * hours(everyHours), days(2)) : days(14);

export async function isStale(context: ReadContext, schedule: Schedule): Promise<boolean> {
  const since = context.now - staleAfter(schedule);
  if ((await readCompany(context)).createdAt >= since) return false;
  // From the log, which also knows those that the command made.
  const made = matchingRecords(context, {
    event: 'backupMade',
    outcome: 'success',
    startDate: isoTime(since),
    endDate: isoTime(context.now),
  });
  return (await countOf(made)) === 0;
}

const copyLasts = days(14);

export async function isOnOwnDisk({ file }: DatabaseLocation, folder: string): Promise<boolean> {
  const diskOf = (place: string): Promise<number> =>
    stat(place).then(
      ({ dev }) => dev,
      () => NaN,
    );
  return (await diskOf(folder)) === (await diskOf(path.dirname(file)));
}

export async function staysOnDisk(
  { now }: ReadContext,
  location: DatabaseLocation,
  { folder, isCopiedElsewhere, lastCopiedAt, lastMadeAt }: Schedule,
): Promise<boolean> {
  if (!lastMadeAt || isCopiedElsewhere || Math.abs(now - (lastCopiedAt ?? 0)) < copyLasts)
    return false;
  return !folder || isOnOwnDisk(location, folder);
}
