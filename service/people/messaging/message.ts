import type { Generated, Selectable } from 'kysely';
import { messageDays, type Channel, type SentMessage } from '#contract/people/messaging';
import type { Language } from '#contract/platform/core';
import { fullName, type UserHook, type UserRow } from '#service/people/users';
import {
  days,
  dropOlder,
  inSteps,
  orderedId,
  searchText,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';

interface MessagesTable {
  position: Generated<number>;
  id: string;
  userId: string | null;
  fullName: string | null;
  channel: Channel;
  recipient: string;
  kind: SentMessage['kind'];
  /** Wiped once the message is sent or given up. */
  sealedContent: string | null;
  state: SentMessage['state'];
  tries: number;
  reason: string | null;
  createdAt: number;
  /** When a worker may next take it. One that does moves this on, which is its claim. */
  dueAt: number | null;
  usefulUntil: number;
  endedAt: number | null;
  searchText: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    messages: MessagesTable;
  }
}

export type MessageRow = Omit<Selectable<MessagesTable>, 'position'>;

export interface Content {
  company: string;
  language: Language;
  /** Only a mail has one. */
  subject: string | null;
  text: string;
  /** The codes and links in it, which must be kept out of a provider's reason. */
  secrets: string[];
}

export async function storeMessage(
  { db, keyring, now }: WriteContext,
  user: UserRow | undefined,
  content: Content,
  facts: Pick<MessageRow, 'channel' | 'recipient' | 'kind' | 'usefulUntil' | 'dueAt' | 'tries'>,
): Promise<MessageRow> {
  const id = orderedId(now);
  const name = user ? fullName(user) : null;
  const row: MessageRow = {
    ...facts,
    id,
    userId: user?.id ?? null,
    fullName: name,
    sealedContent: keyring.seal(JSON.stringify(content), id),
    state: 'waiting',
    reason: null,
    createdAt: now,
    endedAt: null,
    searchText: searchText([name, user?.userName, facts.recipient]),
  };
  await db.insertInto('messages').values(row).execute();
  return row;
}

export const dropOldMessages: ScheduledTask = inSteps((run) =>
  dropOlder(run, 'messages', 'createdAt', days(messageDays)),
);

export const forgetMessagesTo: UserHook = async ({ db }, user) => {
  await db.deleteFrom('messages').where('userId', '=', user.id).execute();
};
