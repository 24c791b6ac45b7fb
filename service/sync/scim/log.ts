import type { Generated } from 'kysely';
import { searchWords, type ParsedInputOf } from '#contract/platform/core';
import { scim, scimLogDays, type ScimLogEntry } from '#contract/sync/scim';
import { findApplication } from '#service/access/applications';
import {
  countOf,
  days,
  dropOlder,
  handle,
  inSteps,
  isoTime,
  rowsOnPage,
  searchText,
  type Handler,
  type ReadContext,
  type ScheduledTask,
} from '#service/platform/core';
import { cellsOf, exportable, type Columns, type Exportable } from '#service/platform/exports';
import type { SheetCell } from '#service/platform/sheets';

interface Entry extends Omit<ScimLogEntry, 'position' | 'at'> {
  /** Null for a request that came in. */
  applicationId: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    scimLog: Entry & { position: Generated<number>; at: number; searchText: string };
  }
}

type Filter = ParsedInputOf<typeof scim.requests> & { applicationId?: string };

const longestText = 400;

/** The other side chose some of this text, and PostgreSQL cannot store a NUL. */
export const printable = (text: string): string =>
  text
    .slice(0, longestText)
    .toWellFormed()
    .replace(/\p{Cc}/gu, ' ')
    .trim();

export async function writeLog({ db, now }: ReadContext, entry: Entry): Promise<void> {
  const action = printable(entry.action);
  const problem = entry.problem && printable(entry.problem);
  const words = searchText([entry.party, action, entry.subject, problem]);
  const row = { ...entry, action, problem, at: now, searchText: words };
  await db.insertInto('scimLog').values(row).execute();
}

async function matchingEntries(context: ReadContext, filter: Filter) {
  const { applicationId, search, onlyFailures } = filter;
  if (applicationId) await findApplication(context, applicationId);
  let query = context.db
    .selectFrom('scimLog')
    .where('applicationId', applicationId ? '=' : 'is', applicationId ?? null);
  if (onlyFailures) query = query.where('problem', 'is not', null);
  for (const word of searchWords(search ?? ''))
    query = query.where('searchText', 'like', `%${word}%`);
  return { total: await countOf(query), newest: query.selectAll().orderBy('position', 'desc') };
}

const present = (row: Entry & { position: number; at: number }): ScimLogEntry => ({
  ...row,
  at: isoTime(row.at),
});

export const logHandlers: Handler[] = [scim.requests, scim.sent].map((operation) =>
  handle(operation, async (filter, context) => {
    const { total, newest } = await matchingEntries(context, filter);
    return { rows: (await rowsOnPage(newest, filter)).map(present), total };
  }),
);

function logExport(list: typeof scim.requests | typeof scim.sent, name: string, party: string) {
  const columns: Columns<ScimLogEntry> = {
    Time: (entry) => entry.at,
    [party]: (entry) => entry.party,
    Action: (entry) => entry.action,
    About: (entry) => entry.subject,
    Status: (entry) => entry.status,
    Problem: (entry) => entry.problem,
  };
  return exportable(list, name, async (context, filter) => {
    const { total, newest } = await matchingEntries(context, filter);
    async function* rows(before: number): AsyncIterable<SheetCell[][]> {
      while (before) {
        const page = await newest.where('position', '<', before).limit(1000).execute();
        yield cellsOf(columns, page.map(present));
        before = page.at(-1)?.position ?? 0;
      }
    }
    return { columns: Object.keys(columns), total, rows: rows(Number.MAX_SAFE_INTEGER) };
  });
}

export const logExports: Exportable[] = [
  logExport(scim.requests, 'scim-requests', 'Token'),
  logExport(scim.sent, 'provisioning-log', 'Application'),
];

export const dropOldScimLog: ScheduledTask = inSteps((run) =>
  dropOlder(run, 'scimLog', 'at', days(scimLogDays)),
);

/** Changes of the past day that only a person can make, such as an administrator's leaving. */
export function countRefusedScimChanges({ db, now }: ReadContext): Promise<number> {
  const recent = db.selectFrom('scimLog').where('at', '>', now - days(1));
  return countOf(recent.where('applicationId', 'is', null).where('status', '=', 403));
}
