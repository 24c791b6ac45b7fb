import { sql } from 'kysely';
import { type AuditRecord } from '#contract/people/audit';
import { notifications, notificationText, type Notification } from '#contract/people/notifications';
import type { Feature } from '#service/feature';
import { matchingRecords, newestOf, newestOfEvents } from '#service/people/audit';
import { findUser, type UserRow } from '#service/people/users';
import {
  days,
  handle,
  isoTime,
  upsert,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { notificationSources, type NotificationSource } from './sources.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** The number of the newest audit record that a person has marked as read. */
    notificationMarks: { userId: string; readUpTo: number };
  }
}

const mostListed = 30;
/** Two records can be one piece of news. */
const mostRead = 2 * mostListed;

async function readUpTo({ db, actor }: ReadContext): Promise<number> {
  const mark = await db
    .selectFrom('notificationMarks')
    .select('readUpTo')
    .where('userId', '=', actor.id)
    .executeTakeFirst();
  return mark?.readUpTo ?? 0;
}

/** The records of those delegations that cover this person. */
function naming({ db }: ReadContext, records: ReturnType<typeof matchingRecords>, { id }: UserRow) {
  const theirs = db.selectFrom('delegationPeople').select('delegationId').where('userId', '=', id);
  return records.where((record) =>
    record.exists(theirs.where(sql<boolean>`detail like '%' || delegation_id || '%'`)),
  );
}

type News = Omit<Notification, 'isRead'>;

function newsIn(records: AuditRecord[], sources: NotificationSource[]): News[] {
  return records.flatMap((record) => {
    const names = { actor: record.actorName, subject: record.subjectName ?? '' };
    return sources
      .filter(({ event }) => event === record.event)
      .map(({ kind, link }) => ({
        uniqueNotificationId: record.sequence,
        kind,
        names,
        ...notificationText(kind, names),
        link: typeof link === 'string' ? link : link(record),
        utcRecordDate: record.at,
      }));
  });
}

const sourcesTo = (...audiences: string[]): NotificationSource[] =>
  notificationSources.filter(({ to }) => audiences.includes(to));

async function newsFor(context: ReadContext, reader: UserRow): Promise<News[]> {
  const startDate = isoTime(Math.max(reader.createdAt, context.now - days(30)));
  const recordsOf = ({ event, outcome, to, tellsActor }: NotificationSource) => {
    const all = matchingRecords(context, { event, outcome: outcome ?? 'success', startDate });
    const records = to === 'delegates' ? naming(context, all, reader) : all;
    return tellsActor ? records : records.where('actorId', 'is distinct from', reader.id);
  };
  const byEvent = async (sources: NotificationSource[]): Promise<News[]> =>
    sources.length === 0
      ? []
      : newsIn(await newestOfEvents(context, sources.map(recordsOf), mostRead), sources);

  const own = sourcesTo('subject');
  const aboutThem = matchingRecords(context, {
    subjectId: reader.id,
    among: own.map(({ event }) => event),
    outcome: 'success',
    startDate,
  })
    .where('actorId', 'is distinct from', reader.id)
    // The first owner's password is set with the company, which is no news to them.
    .where('actorKind', '!=', 'command');
  const found = await Promise.all([
    byEvent(sourcesTo(...context.actor.permissions)),
    newestOf(aboutThem, mostRead).then((records) => newsIn(records, own)),
    byEvent(sourcesTo('delegates')),
  ]);
  return found.flat();
}

/** A password and a PIN that are set together make two records, and one piece of news. */
const sameness = (news: News): string =>
  [news.kind, news.names.actor, news.names.subject, news.utcRecordDate].join();

const notificationHandlers: Handler[] = [
  handle(notifications.list, async (_, context) => {
    const reader = await findUser(context, context.actor.id ?? '');
    const mark = await readUpTo(context);
    const oldestFirst = (await newsFor(context, reader)).sort(
      (a, b) => a.uniqueNotificationId - b.uniqueNotificationId,
    );
    const rows = [...new Map(oldestFirst.map((news) => [sameness(news), news])).values()]
      .slice(-mostListed)
      .reverse()
      .map((news) => ({ ...news, isRead: news.uniqueNotificationId <= mark }));
    return { rows, unread: rows.filter(({ isRead }) => !isRead).length };
  }),

  handle(notifications.markRead, async ({ uniqueNotificationId }, context) => {
    const { db, actor } = context;
    const head = await db.selectFrom('auditHeads').select('sequence').executeTakeFirstOrThrow();
    // Never past the log's end, or news that is still to come would arrive as read.
    const newest = Math.min(uniqueNotificationId, head.sequence);
    const mark = { readUpTo: Math.max(newest, await readUpTo(context)) };
    await upsert(db, 'notificationMarks', ['userId'], { userId: actor.id ?? '', ...mark });
  }),
];

export const notificationsFeature: Feature = {
  tables: { notificationMarks: 'later' },
  start: () => ({ handlers: notificationHandlers }),
};
