// Each chosen group has a group here that mirrors it. Members who are not this directory's people are left alone.
import { userStatus } from '#contract/people/users';
import { message } from '#contract/platform/core';
import type { SyncLine } from '#contract/sync/directories';
import {
  addGroup,
  findGroup,
  groupsNamed,
  setMemberships,
  type GroupRow,
} from '#service/people/groups';
import { subjectOf } from '#service/people/users';
import { upsert, type ReadContext, type WriteContext } from '#service/platform/core';
import { noteGroupsInUse } from '../directory.ts';
import type { Link } from '../links.ts';
import { findPeople, manageableAmong, type Sync } from './people.ts';
import type { ReadScope } from './read.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    directoryGroups: { directoryId: string; externalId: string; groupId: string };
  }
}

export interface Move {
  scope: ReadScope;
  userId: string;
  isMember: boolean;
}

const longestName = 60;

async function mirrorId(
  { db }: ReadContext,
  { directory }: Sync,
  scope: ReadScope,
): Promise<string | undefined> {
  const row = await db
    .selectFrom('directoryGroups')
    .select('groupId')
    .where('directoryId', '=', directory.id)
    .where('externalId', '=', scope.id)
    .where('groupId', 'in', db.selectFrom('groups').select('id'))
    .executeTakeFirst();
  return row?.groupId;
}

/** It never takes over a group of the same name, whose applications and rules would come with it. */
export async function mirrorOf(
  context: WriteContext,
  sync: Sync,
  scope: ReadScope,
): Promise<GroupRow> {
  const known = await mirrorId(context, sync, scope);
  if (known) return findGroup(context, known);
  const plain = scope.name.slice(0, longestName);
  let name = plain;
  for (let number = 2; (await groupsNamed(context, [name])).size > 0; number += 1)
    name = `${plain} (${number})`;
  const group = await addGroup(
    context,
    name,
    message('directories', 'mirrors', { name: sync.directory.name }),
  );
  const row = { directoryId: sync.directory.id, externalId: scope.id, groupId: group.id };
  await upsert(context.db, 'directoryGroups', ['directoryId', 'externalId'], row);
  await noteGroupsInUse(context);
  return group;
}

export const groupScopes = ({ reading }: Sync): ReadScope[] =>
  reading.scopes.filter(({ kind, isMissing }) => kind === 'group' && !isMissing);

/** A leaver's record, with its groups, stays as it was. */
export async function movesFor(context: ReadContext, sync: Sync, links: Link[]): Promise<Move[]> {
  const { people } = sync.reading;
  const moves: Move[] = [];
  for (const scope of groupScopes(sync)) {
    const groupId = (await mirrorId(context, sync, scope)) ?? '';
    const rows = await context.db
      .selectFrom('groupMembers')
      .select('userId')
      .where('groupId', '=', groupId)
      .execute();
    const members = new Set(rows.map(({ userId }) => userId));
    for (const { externalId, userId, status } of links) {
      const person = people.get(externalId);
      if (!person?.isEnabled || status === null || status === userStatus.deleted) continue;
      const isMember = scope.includes(person);
      if (isMember !== members.has(userId)) moves.push({ scope, userId, isMember });
    }
  }
  return moves;
}

export async function move(
  context: WriteContext,
  sync: Sync,
  moves: Move[],
  newcomers: Set<string>,
): Promise<SyncLine[]> {
  const lines: SyncLine[] = [];
  for (const [scope, own] of Map.groupBy(moves, (one) => one.scope)) {
    const group = await mirrorOf(context, sync, scope);
    for (const [isMember, alike] of Map.groupBy(own, (one) => one.isMember)) {
      const found = await findPeople(
        context,
        alike.map(({ userId }) => userId),
      );
      // Leaving a group is a removal, which nobody's role holds up.
      const { users, lines: refused } = isMember
        ? await manageableAmong(context, found)
        : { users: found, lines: [] };
      const note = message('directories', isMember ? 'joined' : 'left', { name: group.name });
      const moved = (await setMemberships(context, group, users, isMember)).filter(
        ({ id }) => !newcomers.has(id),
      );
      lines.push(
        ...refused,
        ...moved.map((user): SyncLine => ({
          outcome: 'updated',
          name: subjectOf(user).name,
          note,
        })),
      );
    }
  }
  return lines;
}
