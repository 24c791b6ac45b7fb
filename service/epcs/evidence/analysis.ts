// The trail is analysed for every calendar day, and what is found must be read within one business day.
import { epcsEvents, refusal, type AuditEvent } from '../../../contract/core/index.ts';
import { evidence, mostFindingsShown, type Analysis } from '../../../contract/epcs/index.ts';
import { matchingRecords, newestOf, type RecordFilter } from '../../audit/index.ts';
import {
  countOf,
  days,
  handle,
  isoTime,
  isSpanIntact,
  pageOf,
  type Chore,
  type Handler,
  type ReadContext,
} from '../../core/index.ts';
import { shortExportable } from '../../exports/index.ts';
import {
  dayOf,
  demandSeat,
  readEpcsSettings,
  rulesIn,
  signingSeats,
  stampOf,
} from '../settings.ts';

declare module '../../core/database/tables.ts' {
  interface CompanyTables {
    /** `counts` and `signOff` are JSON. */
    dailyAnalyses: { day: string; counts: string; dueOn: string | null; signOff: string | null };
  }
}

export const epcsLog = {
  among: Object.keys(epcsEvents) as AuditEvent[],
  refusedIn: ['epcs', 'approvals', 'line', 'evidence'],
};

const accessChanges: AuditEvent[] = [
  'epcsRulesChanged',
  'seatChanged',
  'seatFactorChanged',
  'enrolmentAttested',
  'witnessVoided',
  'signingGranted',
  'signingSuspended',
];

/** So that a long downtime is caught up over a few runs, and holds up no sign-in meanwhile. */
const mostDaysAtOnce = 62;

export function nextBusinessDay(time: number): string {
  const skipped = { 5: 3, 6: 2 }[new Date(time).getUTCDay()] ?? 1;
  return dayOf(time + days(skipped));
}

function findingsOn(context: ReadContext, day: string) {
  const start = Date.parse(day);
  const span = { startDate: isoTime(start), endDate: isoTime(start + days(1) - 1) };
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
  day: string,
  { checksChain }: { checksChain: boolean },
): Promise<Analysis['counts']> {
  const [found, start] = [findingsOn(context, day), Date.parse(day)];
  const isBroken = checksChain && !(await isSpanIntact(context, start, start + days(1)));
  return {
    refusedSigning: await countOf(found.refusedSigning),
    refusedChanges: await countOf(found.refusedChanges),
    accessChanges: await countOf(found.accessChanges),
    interference: (await countOf(found.interference)) + Number(isBroken),
    hostStaff: await countOf(found.hostStaff),
  };
}

export const analyseFinishedDays: Chore = async (context) => {
  const { db, now } = context;
  const { beganAt } = await readEpcsSettings(context);
  if (beganAt === null) return;
  const last = await db
    .selectFrom('dailyAnalyses')
    .select('day')
    .orderBy('day', 'desc')
    .limit(1)
    .executeTakeFirst();
  const first = last ? Date.parse(last.day) + days(1) : beganAt;
  for (let done = 0; done < mostDaysAtOnce && dayOf(first + days(done)) < dayOf(now); done += 1) {
    const day = dayOf(first + days(done));
    const counts = await countsOf(context, day, { checksChain: true });
    const dueOn = Object.values(counts).some(Boolean) ? nextBusinessDay(now) : null;
    await db
      .insertInto('dailyAnalyses')
      .values({ day, counts: JSON.stringify(counts), dueOn })
      .execute();
    context.audit({
      event: 'trailAnalysed',
      detail: { day, findings: Object.values(counts).reduce((sum, count) => sum + count) },
    });
  }
};

export const unreadAnalyses = ({ db }: ReadContext) =>
  db.selectFrom('dailyAnalyses').where('dueOn', 'is not', null).where('signOff', 'is', null);

async function listAnalyses(context: ReadContext): Promise<Analysis[]> {
  if (!(await readEpcsSettings(context)).rules) return [];
  const rows = await context.db
    .selectFrom('dailyAnalyses')
    .selectAll()
    .orderBy('day', 'desc')
    .execute();
  const day = dayOf(context.now);
  return [
    {
      day,
      counts: await countsOf(context, day, { checksChain: false }),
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
    rows: await newestOf(findingsOn(context, day)[kind], mostFindingsShown),
  })),

  handle(evidence.signOff, async ({ day, note, isIncident }, context) => {
    const { db } = context;
    const analysis = await db
      .selectFrom('dailyAnalyses')
      .select('signOff')
      .where('day', '=', day)
      .executeTakeFirst();
    if (!analysis) throw refusal('analysisNotFound');
    demandSeat(context, rulesIn(await readEpcsSettings(context)), signingSeats);
    if (analysis.signOff) throw refusal('signedOffAlready');
    const signOff = JSON.stringify({ ...stampOf(context), note, isIncident });
    await db.updateTable('dailyAnalyses').set({ signOff }).where('day', '=', day).execute();
    context.audit({ detail: { day, because: note, incident: isIncident } });
    return {};
  }),
];
