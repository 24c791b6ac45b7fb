// A client that finds someone gone creates them again. That must not undo a removal made by hand.
import { userStatus, type UserFields } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import {
  caselessKey,
  deletedByName,
  fullName,
  isLockedByHand,
  isSamePerson,
  removerOf,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import { linksOf } from './user-resource.ts';

async function isRemovedByHand(context: ReadContext, user: UserRow): Promise<boolean> {
  if (user.status === userStatus.active) return false;
  return isLockedByHand(user, context.now) || !(await removerOf(context, user));
}

export async function refuseIfRemovedByHand(
  context: ReadContext,
  fields: UserFields,
  externalId: string | null,
): Promise<void> {
  const { db } = context;
  const key = caselessKey(fields.userName);
  const people = db.selectFrom('users').selectAll();
  const linked = db.selectFrom('scimUsers').select('userId').where('externalId', '=', externalId);
  const candidates = [
    ...(externalId ? await people.where('id', 'in', linked).execute() : []),
    ...(await people.where('userNameKey', '=', key).execute()),
    ...((await deletedByName(context, [key])).get(key) ?? []),
  ];
  if (candidates.length === 0) return;
  const links = await linksOf(
    context,
    candidates.map(({ id }) => id),
  );
  for (const user of candidates) {
    const theirs = links.get(user.id)?.externalId;
    const isThem =
      externalId && theirs
        ? externalId === theirs
        : (isSamePerson(user, fields) ?? user.status !== userStatus.deleted);
    if (!isThem || !(await isRemovedByHand(context, user))) continue;
    context.concerns(subjectOf(user));
    throw refusal('notAddedAgain', { name: fullName(user) });
  }
}
