// A directory, or a SCIM client, that keeps some of what is known of its people.
import type { OwnedField, Source } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { lookup, upsert, type ReadContext, type WriteContext } from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `source` is JSON. */
    userSources: { id: string; source: string };
  }
}

interface Sourced {
  sourceId: string | null;
}

export const readSources = lookup(
  (db) => db.selectFrom('userSources').selectAll(),
  (rows): ReadonlyMap<string | null, Source> =>
    new Map(rows.map(({ id, source }) => [id, JSON.parse(source) as Source])),
);

export async function sourceOf(
  context: ReadContext,
  { sourceId }: Sourced,
): Promise<Source | undefined> {
  return sourceId ? (await readSources(context)).get(sourceId) : undefined;
}

export async function storeSource({ db }: WriteContext, source: Source): Promise<void> {
  const row = { id: source.sourceId, source: JSON.stringify(source) };
  await upsert(db, 'userSources', ['id'], row);
}

/** Its people stay as they are, and are Lanyard's own from then on. */
export async function dropSource({ db }: WriteContext, sourceId: string): Promise<void> {
  await db.updateTable('users').set({ sourceId: null }).where('sourceId', '=', sourceId).execute();
  await db.deleteFrom('userSources').where('id', '=', sourceId).execute();
}

/** Only an actor with the source's own id may change what it keeps. */
export async function refuseIfOwned(
  context: ReadContext,
  user: Sourced,
  changed: string[],
): Promise<void> {
  const source = user.sourceId === context.actor.id ? undefined : await sourceOf(context, user);
  const field = changed.find((name) => source?.ownedFields.includes(name as OwnedField));
  if (source && field) throw refusal('fieldOwnedElsewhere', { source: source.name }, field);
}

export async function refuseIfPasswordElsewhere(
  context: ReadContext,
  user: Sourced,
): Promise<void> {
  const source = await sourceOf(context, user);
  if (source?.keepsPasswords) throw refusal('passwordElsewhere', { source: source.name });
}
