// A higher feature notes here what it depends on, so that a lower one can refuse to delete it.
import { refusal } from '#contract/platform/core';
import {
  insertMany,
  isAmong,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';

export interface Use {
  /** The id of a group, an application or anything else. */
  usedId: string;
  /** In words, for the refusal. */
  usedBy: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    uses: Use & { feature: string };
  }
}

const mostNamed = 3;

/** Replaces all that this feature has noted. */
export async function noteUses(context: WriteContext, feature: string, uses: Use[]): Promise<void> {
  await context.db.deleteFrom('uses').where('feature', '=', feature).execute();
  const rows = uses.map((use) => ({ ...use, feature }));
  await insertMany(context, 'uses', rows);
}

export async function refuseIfUsed(context: ReadContext, ...subjects: Subject[]): Promise<void> {
  const all = await context.db
    .selectFrom('uses')
    .select(['usedId', 'usedBy'])
    .where(
      isAmong(
        context,
        'usedId',
        subjects.map(({ id }) => id),
      ),
    )
    .orderBy('usedBy')
    .execute();
  const byId = Map.groupBy(all, ({ usedId }) => usedId);
  const subject = subjects.find(({ id }) => byId.has(id));
  if (!subject) return;
  const uses = byId.get(subject.id)?.slice(0, mostNamed) ?? [];
  context.concerns(subject);
  const usedBy = new Intl.ListFormat('en-GB').format(uses.map((use) => use.usedBy));
  throw refusal('stillInUse', { name: subject.name, usedBy });
}
