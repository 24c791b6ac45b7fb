// Compares who should have an account with what has been sent, and sends the difference.
import { setImmediate as breathe } from 'node:timers/promises';
import { deniedAmong } from '#service/access/policies';
import { peopleNotOut, subjectOf, type UserQuery, type UserRow } from '#service/people/users';
import { isAmong } from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';
import { deactivate, provide, sentOf } from './accounts.ts';
import { accountFor, operationsFor } from './mapping.ts';
import { mappingOf } from './provisioner.ts';
import { attempt, provisionedIn, type Run } from './run.ts';

const batchSize = 500;

export const assigned = (run: Run, table: 'applicationPeople' | 'applicationGroups') =>
  run.context.db
    .selectFrom(table)
    .select('assigneeId')
    .where('applicationId', '=', run.application.id);

/** The access decision's first two steps, for everyone at once. */
function entitled(run: Run): UserQuery {
  const { db } = run.context;
  const active = peopleNotOut(run.context);
  if (run.application.isForEveryone) return active;
  const members = db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', 'in', assigned(run, 'applicationGroups'));
  return active.where((row) =>
    row('id', 'in', assigned(run, 'applicationPeople')).or('id', 'in', members),
  );
}

/** Read again just before they are sent, since a long run may be far behind its list. */
async function sendBatch(run: Run, ids: string[]): Promise<void> {
  const { context } = run;
  const mapping = mappingOf(run.provisioner);
  const users: UserRow[] = await entitled(run)
    .selectAll()
    .where(isAmong(context, 'id', ids))
    .execute();
  const rows = provisionedIn(run, 'user')
    .selectAll()
    .where(isAmong(context, 'localId', ids));
  const links = new Map((await rows.execute()).map((link) => [link.localId, link]));
  for (const user of users) {
    const [account, link] = [accountFor(user, mapping), links.get(user.id)];
    if (link?.remoteId && !link.isStale && operationsFor(sentOf(link), account).length === 0)
      continue;
    await attempt(run, link?.remoteId ? 'updateUser' : 'addUser', subjectOf(user).name, () =>
      provide(run, user.id, account, link),
    );
  }
}

/** `only` narrows it to those who have changed. Leavers go first and newcomers last, so that names are free. */
export async function sendPeople(
  run: Run,
  decide: Decide,
  only: string[] | undefined,
): Promise<void> {
  const { context } = run;
  let [wanted, linked] = [entitled(run), provisionedIn(run, 'user')];
  if (only) {
    wanted = wanted.where(isAmong(context, 'id', only));
    linked = linked.where(isAmong(context, 'localId', only));
  }
  const listed = await wanted.select('id').orderBy('id').execute();
  const ids = new Set(listed.map(({ id }) => id)).difference(
    await deniedAmong(context, decide, run.application, wanted),
  );
  const links = await linked.select(['localId', 'isActive', 'isStale']).execute();

  const leavers = links.filter((link) => (link.isActive || link.isStale) && !ids.has(link.localId));
  for (const { localId } of leavers) {
    const link = await linked.selectAll().where('localId', '=', localId).executeTakeFirstOrThrow();
    // A restore can take away someone who was added after its backup.
    const user = await context.db
      .selectFrom('users')
      .selectAll()
      .where('id', '=', localId)
      .executeTakeFirst();
    const name = user ? subjectOf(user).name : localId;
    await attempt(run, 'deactivateUser', name, () => deactivate(run, link));
  }

  const known = new Set(links.map(({ localId }) => localId));
  for (const list of [[...ids.intersection(known)], [...ids.difference(known)]])
    for (let start = 0; start < list.length; start += batchSize) {
      await sendBatch(run, list.slice(start, start + batchSize));
      await breathe();
    }
}
