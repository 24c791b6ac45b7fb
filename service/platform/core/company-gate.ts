import { refusal } from '#contract/platform/core';
import type { ReadContext } from './context.ts';
import { firstRow, lookup } from './lookups.ts';

const statusOf = lookup((db) => db.selectFrom('companies').select('status'), firstRow);

export async function isCompanyActive(context: ReadContext): Promise<boolean> {
  const company = await statusOf(context);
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
