import { refusal } from '#contract/platform/core';
import { syncOutcomes, type Run, type SyncLine } from '#contract/sync/directories';
import { isoTime, type ReadContext, type WriteContext } from '#service/platform/core';

export interface RunRow {
  /** Its job has the same. */
  id: string;
  directoryId: string;
  /** Counts up within the directory. */
  number: number;
  kind: Run['kind'];
  status: number;
  startedBy: string;
  startedAt: number;
  endedAt: number | null;
  /** JSON. */
  summary: string;
  /** Encrypted JSON, since it names people. */
  sealedDetails: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    directoryRuns: RunRow;
  }
}

export type Summary = Pick<Run, 'read' | 'counts' | 'keptOut' | 'isHeld' | 'problem'>;

export interface Details {
  lines: SyncLine[];
  /** Whom a held run would have deactivated. */
  heldIds: string[];
}

export type Report = Summary &
  Details & {
    /** What a run that changes people needs, to go on counting after a restart. */
    resume?: { afterRecord: number; problems: string[] } | undefined;
  };

const mostLinesOfEach = 500;
const mostRunsKept = 500;

export const emptySummary = (): Summary => ({
  read: 0,
  counts: Object.fromEntries(syncOutcomes.map((outcome) => [outcome, 0])) as Run['counts'],
  keptOut: 0,
  isHeld: false,
  problem: null,
});

export function withLines(report: Report, lines: SyncLine[]): Report {
  const totals = { ...report.counts, keptOut: report.keptOut };
  const kept = lines.filter(({ outcome }) => (totals[outcome] += 1) <= mostLinesOfEach);
  const { keptOut, ...counts } = totals;
  return { ...report, counts, keptOut, lines: [...report.lines, ...kept] };
}

const listed = [
  'id',
  'directoryId',
  'number',
  'kind',
  'status',
  'startedBy',
  'startedAt',
  'endedAt',
  'summary',
] as const;

export const runsOf = ({ db }: ReadContext, directoryId: string) =>
  db.selectFrom('directoryRuns').where('directoryId', '=', directoryId);

export const newestFirst = (runs: ReturnType<typeof runsOf>) =>
  runs.select(listed).orderBy('number', 'desc');

export function presentRun(row: Omit<RunRow, 'sealedDetails'>): Run {
  return {
    ...row,
    ...emptySummary(),
    ...(JSON.parse(row.summary) as Partial<Summary>),
    runId: row.id,
    startedAt: isoTime(row.startedAt),
    endedAt: isoTime(row.endedAt),
  };
}

export async function findRun(context: ReadContext, runId: string): Promise<RunRow & Details> {
  const row = await context.db
    .selectFrom('directoryRuns')
    .selectAll()
    .where('id', '=', runId)
    .executeTakeFirstOrThrow(() => refusal('runNotFound'));
  const details =
    row.sealedDetails && (JSON.parse(context.keyring.open(row.sealedDetails, row.id)) as Details);
  return { ...row, ...(details || { lines: [], heldIds: [] }) };
}

export async function insertRun(
  context: WriteContext,
  run: Omit<RunRow, 'number'>,
): Promise<RunRow> {
  const last = await newestFirst(runsOf(context, run.directoryId)).limit(1).executeTakeFirst();
  const row = { ...run, number: (last?.number ?? 0) + 1 };
  await context.db.insertInto('directoryRuns').values(row).execute();
  await context.db
    .deleteFrom('directoryRuns')
    .where('directoryId', '=', run.directoryId)
    .where('number', '<=', row.number - mostRunsKept)
    .execute();
  return row;
}

export async function updateRun(
  { db }: WriteContext,
  runId: string,
  columns: Partial<RunRow>,
): Promise<void> {
  await db.updateTable('directoryRuns').set(columns).where('id', '=', runId).execute();
}
