import type { Channel } from '#contract/people/messaging';
import { refusal } from '#contract/platform/core';
import { minutes, type ReadContext } from '#service/platform/core';
import type { MessageRow } from './message.ts';

type Kind = MessageRow['kind'];

/** Each has an allowance of its own, so that no run of links or notices can hold a code back. */
const families: Kind[][] = [
  ['code'],
  ['enrolment', 'invitation', 'resetPassword', 'resetPin', 'verifyEmail'],
  ['factorAdded', 'factorRemoved'],
  ['planNotice'],
  ['epcsNotice'],
  ['test'],
];

const forOnePerson = { most: 15, minutes: 15 };
const companyMinutes = 60;

/** Text messages and calls cost money, which is a reason to abuse them. */
const mostForCompany: Record<Channel, number> = { email: 10_000, sms: 2000, call: 500 };

/** Tests go to no person, and share one person's allowance. */
export async function refuseIfFlooded(
  { db, now }: ReadContext,
  { userId, channel, kind }: Pick<MessageRow, 'userId' | 'channel' | 'kind'>,
): Promise<void> {
  const family = families.find((kinds) => kinds.includes(kind)) ?? [kind];
  const alike = db.selectFrom('messages').select('createdAt').where('kind', 'in', family);

  const minutesToWait = async (query: typeof alike, most: number, span: number) => {
    const oldest = await query
      .where('createdAt', '>', now - minutes(span))
      .orderBy('createdAt', 'desc')
      .limit(1)
      .offset(most - 1)
      .executeTakeFirst();
    return oldest ? span - Math.floor((now - oldest.createdAt) / minutes(1)) : 0;
  };

  const theirs = alike.where('userId', userId ? '=' : 'is', userId);
  const own = await minutesToWait(theirs, forOnePerson.most, forOnePerson.minutes);
  if (own) throw refusal('tooManyMessages', { minutes: own });

  const all = alike.where('channel', '=', channel);
  const shared = await minutesToWait(all, mostForCompany[channel], companyMinutes);
  if (shared) throw refusal('tooManyCompanyMessages', { minutes: shared });
}
