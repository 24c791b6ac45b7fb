import { refusal } from '#contract/platform/core';
import type { ReadContext } from './context.ts';

export async function isCompanyActive({ db }: ReadContext): Promise<boolean> {
  const company = await db.selectFrom('companies').select('status').executeTakeFirst();
  // A company has no row yet in the write that creates it.
  return (company?.status ?? 'active') === 'active';
}

/**
 * Keeps every request out of a company that is deactivated or deleted, and away from the custom host
 * name of another. The pipeline and each write pass here. A protocol that only reads must ask itself.
 */
export async function refuseIfShutOut(context: ReadContext): Promise<void> {
  const { request, actor, companyId } = context;
  if (request?.hostCompanyId && request.hostCompanyId !== (actor.homeCompanyId ?? companyId))
    throw refusal('wrongHost');
  if (!(await isCompanyActive(context))) throw refusal('companyInactive');
}
