import { randomUUID } from 'node:crypto';
import { categories, type Category } from '#contract/access/applications';
import { refusal } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import {
  handle,
  upsert,
  type Handler,
  type ReadContext,
  type Subject,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    applicationCategories: { id: string; name: string; nameKey: string };
  }
}

const mostCategories = 100;

export function findCategory({ db }: ReadContext, id: string): Promise<Subject> {
  const query = db.selectFrom('applicationCategories').select(['id', 'name']).where('id', '=', id);
  return query.executeTakeFirstOrThrow(() => refusal('categoryNotFound', {}, 'categoryId'));
}

export async function listCategories({ db }: ReadContext): Promise<Category[]> {
  const rows = await db.selectFrom('applicationCategories').selectAll().execute();
  const used = await db.selectFrom('applications').select('categoryId').execute();
  return rows
    .sort((first, second) => first.name.localeCompare(second.name, 'en', { numeric: true }))
    .map(({ id, name }) => ({
      categoryId: id,
      categoryName: name,
      applications: used.filter(({ categoryId }) => categoryId === id).length,
    }));
}

export const categoryHandlers: Handler[] = [
  handle(categories.list, async (_, context) => ({ rows: await listCategories(context) })),

  handle(categories.save, async ({ categoryId, categoryName: name }, context) => {
    const before = categoryId ? await findCategory(context, categoryId) : undefined;
    const row = { id: before?.id ?? randomUUID(), name, nameKey: caselessKey(name) };
    const others = (await listCategories(context)).filter((other) => other.categoryId !== row.id);
    const rival = others.find(({ categoryName }) => caselessKey(categoryName) === row.nameKey);
    if (rival) throw refusal('nameTaken', { name: rival.categoryName }, 'categoryName');
    if (others.length >= mostCategories)
      throw refusal('tooManyOfThese', { maximum: mostCategories });

    await upsert(context.db, 'applicationCategories', ['id'], row);
    const changes = { name: { before: before?.name ?? null, after: name } };
    context.audit({ subject: { id: row.id, name }, changes });
    return { categoryId: row.id, categoryName: name };
  }),

  handle(categories.delete, async ({ categoryId }, context) => {
    const subject = await findCategory(context, categoryId);
    await context.db.deleteFrom('applicationCategories').where('id', '=', categoryId).execute();
    context.audit({ subject });
  }),
];
