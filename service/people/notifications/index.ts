import { sql } from 'kysely';
import { notifications, notificationText, type Notification } from '#contract/people/notifications';
import type { Feature } from '#service/feature';
import { matchingRecords, newestOf } from '#service/people/audit';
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

async function newsFrom(
  context: ReadContext,
  reader: UserRow,
  { kind, event, outcome, to, tellsActor, link }: NotificationSource,
): Promise<Omit<Notification, 'isRead'>[]> {
  if (to !== 'subject' && to !== 'delegates' && !context.actor.permissions.includes(to)) return [];
  const ofKind = matchingRecords(context, {
    event,
    outcome: outcome ?? 'success',
    subjectId: to === 'subject' ? reader.id : undefined,
    startDate: isoTime(Math.max(reader.createdAt, context.now - days(30))),
  });
  const matching = to === 'delegates' ? naming(context, ofKind, reader) : ofKind;
  const records = await newestOf(
    tellsActor ? matching : matching.where('actorId', 'is distinct from', reader.id),
    mostListed,
  );
  // The first owner's password is set with the company, which is no news to them.
  const news = records.filter(({ actorKind }) => to !== 'subject' || actorKind !== 'command');
  return news.map((record) => {
    const names = { actor: record.actorName, subject: record.subjectName ?? '' };
    return {
      uniqueNotificationId: record.sequence,
      kind,
      names,
      ...notificationText(kind, names),
      link: typeof link === 'string' ? link : link(record),
      utcRecordDate: record.at,
    };
  });
}

/** A password and a PIN that are set together make two records, and one piece of news. */
const sameness = (news: Omit<Notification, 'isRead'>): string =>
  [news.kind, news.names.actor, news.names.subject, news.utcRecordDate].join();

const notificationHandlers: Handler[] = [
  handle(notifications.list, async (_, context) => {
    const reader = await findUser(context, context.actor.id ?? '');
    const mark = await readUpTo(context);
    const found = await Promise.all(
      notificationSources.map((source) => newsFrom(context, reader, source)),
    );
    const oldestFirst = found
      .flat()
      .sort((a, b) => a.uniqueNotificationId - b.uniqueNotificationId);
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
