import { messaging, type SentMessage } from '#contract/people/messaging';
import { invalidFields, message, type ParsedInputOf } from '#contract/platform/core';
import { withTimes } from '#service/platform/companies';
import {
  countOf,
  days,
  handle,
  isoTime,
  matchesSearch,
  rowsOnPage,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { cellsOf, exportable, type Columns, type Exportable } from '#service/platform/exports';
import type { SheetCell } from '#service/platform/sheets';
import type { MessageRow } from './message.ts';

type Filter = ParsedInputOf<typeof messaging.report>;

async function matchingMessages(context: ReadContext, filter: Filter) {
  const { search, startDate, endDate } = await withTimes(context, filter);
  if (Date.parse(startDate ?? '') > Date.parse(endDate ?? ''))
    throw invalidFields({ startDate: message('fields', 'dateOrder') });

  let query = context.db.selectFrom('messages');
  if (search) query = query.where(await matchesSearch(context, 'messages', search));
  if (startDate) query = query.where('createdAt', '>=', Date.parse(startDate));
  if (endDate) query = query.where('createdAt', '<=', Date.parse(endDate));
  for (const column of ['state', 'channel', 'kind'] as const)
    if (filter[column]) query = query.where(column, '=', filter[column]);
  return { query };
}

function present(row: MessageRow): SentMessage {
  const { channel, kind, state, tries, reason, fullName } = row;
  return {
    ...{ channel, kind, state, tries, reason, fullName },
    messageId: row.id,
    uniqueUserId: row.userId,
    to: row.recipient,
    createdAt: isoTime(row.createdAt),
    sentAt: state === 'sent' ? isoTime(row.endedAt) : null,
    nextTryAt: reason ? isoTime(row.dueAt) : null,
  };
}

export const reportHandler: Handler = handle(messaging.report, async (filter, context) => {
  const { query } = await matchingMessages(context, filter);
  const rows = await rowsOnPage(
    query.selectAll().orderBy('createdAt', 'desc').orderBy('position', 'desc'),
    filter,
  );
  return { rows: rows.map(present), total: await countOf(query) };
});

const columns: Columns<SentMessage> = {
  Time: (sent) => sent.createdAt,
  Person: (sent) => sent.fullName,
  Channel: (sent) => sent.channel,
  To: (sent) => sent.to,
  Message: (sent) => sent.kind,
  State: (sent) => sent.state,
  Tries: (sent) => sent.tries,
  Sent: (sent) => sent.sentAt,
  Reason: (sent) => sent.reason,
};

export const messagingExports: Exportable[] = [
  exportable(messaging.report, 'messages-sent', async (context, filter) => {
    const { query } = await matchingMessages(context, filter);
    const newest = query.selectAll().orderBy('position', 'desc').limit(1000);
    async function* rows(): AsyncIterable<SheetCell[][]> {
      let page = await newest.execute();
      for (let last = page.at(-1); last; last = page.at(-1)) {
        yield cellsOf(columns, page.map(present));
        page = await newest.where('position', '<', last.position).execute();
      }
    }
    return { columns: Object.keys(columns), total: await countOf(query), rows: rows() };
  }),
];

/** Those given up in the past day. Whoever sent a test has seen its result already. */
export function countUndelivered({ db, now }: ReadContext): Promise<number> {
  const failed = db.selectFrom('messages').where('state', '=', 'failed');
  return countOf(failed.where('endedAt', '>', now - days(1)).where('kind', '!=', 'test'));
}
