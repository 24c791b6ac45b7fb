// The trail is analysed for every calendar day, and what is found must be read within one business day.
import { epcsEvents, evidence, mostFindingsShown, type Analysis } from '#contract/epcs';
import { refusal, type AuditEvent } from '#contract/platform/core';
import { matchingRecords, newestOf, type RecordFilter } from '#service/people/audit';
import { readTimeZone } from '#service/platform/companies';
import {
  addDays,
  countOf,
  dayIn,
  handle,
  inSteps,
  isoTime,
  isSpanIntact,
  pageOf,
  startOfDayIn,
  type Handler,
  type ReadContext,
  type ScheduledTask,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { demandSeat, readEpcsSettings, rulesIn, signingSeats, stampOf } from '../settings.ts';

/** Each starts where the one before it ended, so a change of time zone leaves no hour out. */
interface Span {
  day: string;
  startsAt: number;
  endsAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `counts` and `signOff` are JSON. */
    dailyAnalyses: Span & { counts: string; dueOn: string | null; signOff: string | null };
  }
}

export const epcsLog = {
  among: epcsEvents,
  refusedIn: ['epcs', 'approvals', 'line', 'evidence'],
};

const accessChanges: AuditEvent[] = [
  'epcsRulesChanged',
  'seatChanged',
  'seatFactorChanged',
  'seatFactorsConfirmed',
  'factorsAccepted',
  'laterDateAsked',
  'enrolmentAttested',
  'witnessVoided',
  'signingGranted',
  'signingSuspended',
];

/** So that a long downtime is caught up over a few runs. */
const mostDaysAtOnce = 62;

export function nextBusinessDay(day: string): string {
  return addDays(day, { 5: 3, 6: 2 }[new Date(day).getUTCDay()] ?? 1);
}

function spanOf(zone: string, day: string, before?: Span): Span {
  const startsAt =
    before && addDays(before.day, 1) === day ? before.endsAt : startOfDayIn(zone, day);
  return { day, startsAt, endsAt: Math.max(startsAt, startOfDayIn(zone, addDays(day, 1))) };
}

const newestFirst = ({ db }: ReadContext) =>
  db.selectFrom('dailyAnalyses').selectAll().orderBy('day', 'desc');

/** As it was analysed, or as it will be. */
async function findSpan(context: ReadContext, day: string): Promise<Span> {
  const stored = await newestFirst(context).where('day', '<=', day).limit(1).executeTakeFirst();
  return stored?.day === day ? stored : spanOf(await readTimeZone(context), day, stored);
}

function findingsOn(context: ReadContext, { startsAt, endsAt }: Span) {
  const span = { startDate: isoTime(startsAt), endDate: isoTime(endsAt - 1) };
  const records = (filter: RecordFilter) => matchingRecords(context, { ...span, ...filter });
  return {
    refusedSigning: records({ event: 'epcsChecked', outcome: 'failure' }),
    refusedChanges: records({ ...epcsLog, outcome: 'failure' }).where('event', '!=', 'epcsChecked'),
    accessChanges: records({ among: accessChanges, outcome: 'success' }),
    interference: records({ event: 'auditVerified', outcome: 'failure' }),
    // Whoever can run the command has the service's own machine.
    hostStaff: records({}).where('actorKind', 'in', ['command', 'hostStaff']),
  };
}

async function countsOf(
  context: ReadContext,
  span: Span,
  { checksChain }: { checksChain: boolean },
): Promise<Analysis['counts']> {
  const found = findingsOn(context, span);
  const isBroken = checksChain && !(await isSpanIntact(context, span.startsAt, span.endsAt));
  return {
    refusedSigning: await countOf(found.refusedSigning),
    refusedChanges: await countOf(found.refusedChanges),
    accessChanges: await countOf(found.accessChanges),
    interference: (await countOf(found.interference)) + Number(isBroken),
    hostStaff: await countOf(found.hostStaff),
  };
}

export const analyseFinishedDays: ScheduledTask = inSteps(async ({ read, step, clock }) => {
  const context = read();
  const { beganAt } = await readEpcsSettings(context);
  if (beganAt === null) return;
  // A night or a weekend with the desk switched off delays nothing: a day that was analysed too soon is redone.
  const now = clock.needsConfirming ? context.now : clock.now;
  const zone = await readTimeZone(context);
  let last: Span | undefined = await newestFirst(context).limit(1).executeTakeFirst();
  for (let done = 0; done < mostDaysAtOnce; done += 1) {
    const before = last;
    const span = (last = spanOf(zone, last ? addDays(last.day, 1) : dayIn(zone, beganAt), last));
    if (span.endsAt > now) return;
    // A write that began before midnight may not have been committed yet. This waits for it.
    await step(() => Promise.resolve());
    const counts = await countsOf(read(), span, { checksChain: true });
    const dueOn = Object.values(counts).some(Boolean) ? nextBusinessDay(dayIn(zone, now)) : null;
    await step(async (writing) => {
      // Another instance may have come first.
      if ((await newestFirst(writing).limit(1).executeTakeFirst())?.day !== before?.day) return;
      await writing.db
        .insertInto('dailyAnalyses')
        .values({ ...span, counts: JSON.stringify(counts), dueOn })
        .execute();
      const findings = Object.values(counts).reduce((sum, count) => sum + count);
      writing.audit({ event: 'trailAnalysed', detail: { day: span.day, findings } });
    });
  }
});

export const unreadAnalyses = ({ db }: ReadContext) =>
  db.selectFrom('dailyAnalyses').where('dueOn', 'is not', null).where('signOff', 'is', null);

async function listAnalyses(context: ReadContext): Promise<Analysis[]> {
  if (!(await readEpcsSettings(context)).rules) return [];
  const [rows, zone] = [await newestFirst(context).execute(), await readTimeZone(context)];
  const [last, today] = [rows[0], dayIn(zone, context.now)];
  const day = last && last.day >= today ? addDays(last.day, 1) : today;
  return [
    {
      day,
      counts: await countsOf(context, spanOf(zone, day, last), { checksChain: false }),
      dueOn: null,
      signOff: null,
    },
    ...rows.map((row) => ({
      ...row,
      counts: JSON.parse(row.counts) as Analysis['counts'],
      signOff: JSON.parse(row.signOff ?? 'null') as Analysis['signOff'],
    })),
  ];
}

export const analysisExport = shortExportable(evidence.analyses, 'daily-analyses', listAnalyses, {
  Day: (row) => row.day,
  'Refused signing checks': (row) => row.counts.refusedSigning,
  'Refused changes': (row) => row.counts.refusedChanges,
  'Access changes': (row) => row.counts.accessChanges,
  Interference: (row) => row.counts.interference,
  'By the host': (row) => row.counts.hostStaff,
  Due: (row) => row.dueOn,
  'Signed off': (row) => row.signOff?.at ?? null,
  'Signed off by': (row) => row.signOff?.by ?? null,
  Incident: (row) => row.signOff && (row.signOff.isIncident ? 'yes' : 'no'),
  Note: (row) => row.signOff?.note ?? null,
});

export const analysisHandlers: Handler[] = [
  handle(evidence.analyses, async (paging, context) => pageOf(await listAnalyses(context), paging)),

  handle(evidence.findings, async ({ day, kind }, context) => ({
    rows: await newestOf(
      findingsOn(context, await findSpan(context, day))[kind],
      mostFindingsShown,
    ),
  })),

  handle(evidence.signOff, async ({ day, note, isIncident }, context) => {
    const { db } = context;
    const analysis = await db
      .selectFrom('dailyAnalyses')
      .select('signOff')
      .where('day', '=', day)
      .executeTakeFirstOrThrow(() => refusal('analysisNotFound'));
    demandSeat(context, rulesIn(await readEpcsSettings(context)), signingSeats);
    if (analysis.signOff) throw refusal('signedOffAlready');
    const signOff = JSON.stringify({ ...stampOf(context), note, isIncident });
    await db.updateTable('dailyAnalyses').set({ signOff }).where('day', '=', day).execute();
    context.audit({ detail: { day, because: note, incident: isIncident } });
  }),
];
