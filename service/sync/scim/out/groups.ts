// The groups that have been given the application, with those of their members who have accounts.
import { isRefusal, refusal } from '#contract/platform/core';
import type { GroupRow } from '#service/people/groups';
import { listOf, memberOf, partOf, textOf, urns } from '../standard.ts';
import { assigned } from './people.ts';
import type { Provisioned } from './provisioner.ts';
import { hasStatus, reached } from './remote.ts';
import { attempt, forget, holderOf, note, provisionedIn, remember, type Run } from './run.ts';

interface SentGroup {
  displayName: string;
  /** By the application's ids. */
  members: string[];
  /** A group that the application had already is emptied of Lanyard's people, and never deleted. */
  wasMadeHere: boolean;
}

interface Held {
  remoteId: string;
  sent: SentGroup;
  isStale: boolean;
}

const membersAtOnce = 100;

const sentOf = ({ sent }: Provisioned): SentGroup => JSON.parse(sent) as SentGroup;

async function membersOf(run: Run, { id }: GroupRow): Promise<Set<string>> {
  const joined = run.context.db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', '=', id);
  const accounts = await provisionedIn(run, 'user')
    .select('remoteId')
    .where('isActive', '=', 1)
    .where('localId', 'in', joined)
    .execute();
  return new Set(accounts.flatMap(({ remoteId }) => remoteId ?? []));
}

/** One at a time, because some services refuse the whole request over one who has gone already. */
async function removeMembers({ remote }: Run, remoteId: string, members: Iterable<string>) {
  for (const member of members) {
    const path = `members[value eq ${JSON.stringify(member)}]`;
    await remote.patch('Groups', remoteId, [{ op: 'remove', path }]).catch((error: unknown) => {
      if (!hasStatus(error, 400) || error.scimType !== 'noTarget') throw error;
    });
  }
}

/** Some services list a member twice who is added twice. One that will not say is sent everybody. */
async function membersThere({ remote }: Run, remoteId: string): Promise<Set<string>> {
  const group = await remote.read('Groups', remoteId).catch(() => ({}));
  return new Set(
    listOf(memberOf(group, 'members')).flatMap((one) => textOf(partOf(one).value) ?? []),
  );
}

async function update(run: Run, group: GroupRow, link: Held, members: Set<string>): Promise<void> {
  const { remoteId, sent, isStale } = link;
  const [displayName, held] = [group.name, new Set(sent.members)];
  const keep = (known: Set<string>) =>
    remember(
      run,
      { kind: 'group', localId: group.id, remoteId },
      { ...sent, displayName, members: [...known] },
    );

  if (isStale || sent.displayName !== displayName)
    await run.remote.patch('Groups', remoteId, [
      { op: 'replace', path: 'displayName', value: displayName },
    ]);
  await removeMembers(run, remoteId, held.difference(members));
  const present = isStale ? await membersThere(run, remoteId) : held;
  const joining = [...members.difference(present)];
  members.intersection(present).forEach((member) => held.add(member));
  try {
    for (let start = 0; start < joining.length; start += membersAtOnce) {
      const some = joining.slice(start, start + membersAtOnce);
      const value = some.map((member) => ({ value: member }));
      await run.remote.patch('Groups', remoteId, [{ op: 'add', path: 'members', value }]);
      some.forEach((member) => held.add(member));
    }
  } finally {
    await keep(held.intersection(members));
  }
}

async function create(run: Run, { id, name }: GroupRow): Promise<Held> {
  const found = await run.remote.findNamed('Groups', name);
  const holder = found && (await holderOf(run, 'group', found.id));
  if (holder && holder.localId !== id) throw refusal('provisioningNameHeld', { name });
  const resource = { schemas: [urns.group], externalId: id, displayName: name };
  const remoteId = found?.id ?? (await run.remote.create('Groups', resource));
  const sent = { displayName: name, members: [], wasMadeHere: !found || found.externalId === id };
  await remember(run, { kind: 'group', localId: id, remoteId }, sent);
  return { remoteId, sent, isStale: false };
}

async function remove(run: Run, localId: string, { remoteId, sent }: Held): Promise<void> {
  await reached(
    sent.wasMadeHere
      ? run.remote.delete('Groups', remoteId)
      : removeMembers(run, remoteId, sent.members),
  );
  await forget(run, localId);
}

export async function sendGroups(run: Run): Promise<void> {
  const wanted = await run.context.db
    .selectFrom('groups')
    .selectAll()
    .where('id', 'in', assigned(run, 'applicationGroups'))
    .execute();
  const rows = await provisionedIn(run, 'group').selectAll().execute();
  const links = new Map(
    rows.map((row): [string, Held] => [
      row.localId,
      { remoteId: row.remoteId ?? '', sent: sentOf(row), isStale: row.isStale === 1 },
    ]),
  );

  for (const [localId, link] of links)
    if (!wanted.some(({ id }) => id === localId))
      await attempt(run, 'removeGroup', link.sent.displayName, () => remove(run, localId, link));

  for (const group of wanted) {
    const [link, members] = [links.get(group.id), await membersOf(run, group)];
    const isSame = members.symmetricDifference(new Set(link?.sent.members)).size === 0;
    if (isSame && link?.sent.displayName === group.name && !link.isStale) continue;
    await attempt(run, link ? 'updateGroup' : 'addGroup', group.name, async () => {
      if (link && (await reached(update(run, group, link, members)))) return;
      await update(run, group, await create(run, group), members).catch(async (error: unknown) => {
        // The run has been cut short. The group is there, and the next run will only fill it.
        if (!isRefusal(error) || run.stopping.aborted) await note(run, 'addGroup', group.name);
        throw error;
      });
    });
  }
}
