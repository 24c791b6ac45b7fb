// Which person here is which person there. A link outlasts an erasure, or the next sync would add them again.
import { isAmong, type Reaction, type ReadContext } from '../core/index.ts';

export interface LinkRow {
  userId: string;
  directoryId: string;
  externalId: string;
  /** A digest of their fields as the directory last gave them. Empty while those have yet to be applied in full. */
  seen: string;
  /** The role that a group last gave them. */
  mappedRoleId: number | null;
  /** 1 once a sync has deactivated them. Only then does a sync activate them again. */
  hasLeft: number;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    directoryLinks: LinkRow;
  }
}

/** `status` is the person's, and null for one whom the directory no longer has a say over. */
export type Link = Omit<LinkRow, 'directoryId'> & { status: number | null };

export async function readLinks(
  context: ReadContext,
  directoryId: string,
  externalIds?: string[],
): Promise<Map<string, Link>> {
  const { db } = context;
  const all = db
    .selectFrom('directoryLinks')
    .select(['userId', 'externalId', 'seen', 'mappedRoleId', 'hasLeft'])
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
  return new Map(
    rows.map((row) => [row.externalId, { ...row, status: statuses.get(row.userId) ?? null }]),
  );
}

export function linkOf({ db }: ReadContext, userId: string): Promise<LinkRow | undefined> {
  return db
    .selectFrom('directoryLinks')
    .selectAll()
    .where('userId', '=', userId)
    .executeTakeFirst();
}

/** What has been decided here since a sync deactivated them is not for a later sync to undo. */
export const endSyncsSayOverStatus: Reaction = async ({ db }, { subject }) => {
  await db
    .updateTable('directoryLinks')
    .set({ hasLeft: 0 })
    .where('userId', '=', subject?.id ?? '')
    .execute();
};
