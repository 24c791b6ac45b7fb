// Which person here is which person there. A link outlasts an erasure, or the next sync would add them again.
import { userStatus } from '#contract/people/users';
import type { Scope } from '#contract/sync/directories';
import { removalsBy } from '#service/people/users';
import { isAmong, type ReadContext } from '#service/platform/core';

export interface LinkRow {
  userId: string;
  directoryId: string;
  externalId: string;
  /** A digest of their fields as the directory last gave them. Empty while those have yet to be applied in full. */
  seen: string;
  /** The role that a group last gave them. */
  mappedRoleId: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    directoryLinks: LinkRow;
  }
}

export interface Link extends Omit<LinkRow, 'directoryId'> {
  /** The person's, and null for one whom the directory no longer has a say over. */
  status: number | null;
  /** This directory deactivated them. Only then does a sync activate them again. */
  hasLeft: boolean;
}

export async function readLinks(
  context: ReadContext,
  directoryId: string,
  externalIds?: string[],
): Promise<Map<string, Link>> {
  const { db } = context;
  const all = db
    .selectFrom('directoryLinks')
    .select(['userId', 'externalId', 'seen', 'mappedRoleId'])
    .where('directoryId', '=', directoryId);
  const rows = await (
    externalIds ? all.where(isAmong(context, 'externalId', externalIds)) : all
  ).execute();
  const people = db
    .selectFrom('users')
    .select(['id', 'status'])
    .where('sourceId', '=', directoryId);
  const found = await (
    externalIds
      ? people.where(
          isAmong(
            context,
            'id',
            rows.map(({ userId }) => userId),
          ),
        )
      : people
  ).execute();
  const statuses = new Map(found.map(({ id, status }) => [id, status]));
  const removals = await removalsBy(context, directoryId).select('userId').execute();
  const left = new Set(removals.map(({ userId }) => userId));
  return new Map(
    rows.map((row) => [
      row.externalId,
      { ...row, status: statuses.get(row.userId) ?? null, hasLeft: left.has(row.userId) },
    ]),
  );
}

export function linkOf({ db }: ReadContext, userId: string): Promise<LinkRow | undefined> {
  return db
    .selectFrom('directoryLinks')
    .selectAll()
    .where('userId', '=', userId)
    .executeTakeFirst();
}

/** The active people whom the last sync may have found in a scope: for a group, those in its mirror. */
export async function lastKnownIn(
  { db }: ReadContext,
  directoryId: string,
  scope: Scope,
): Promise<Set<string>> {
  const mirror = db
    .selectFrom('directoryGroups')
    .select('groupId')
    .where('directoryId', '=', directoryId)
    .where('externalId', '=', scope.id);
  const members = db.selectFrom('groupMembers').select('userId').where('groupId', 'in', mirror);
  const active = db
    .selectFrom('directoryLinks')
    .select('externalId')
    .where('directoryId', '=', directoryId)
    .where(
      'userId',
      'in',
      db.selectFrom('users').select('id').where('status', '=', userStatus.active),
    );
  const rows = await (
    scope.kind === 'group' ? active.where('userId', 'in', members) : active
  ).execute();
  return new Set(rows.map(({ externalId }) => externalId));
}
