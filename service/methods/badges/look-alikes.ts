import { lookAlikeForms, type BadgeId, type Holding } from '#contract/methods/badges';
import { insertMany, type ReadContext, type WriteContext } from '#service/platform/core';
import { claimOn, presentHolding } from './badge.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Keyed digests of each badge's look-alike forms, so that they are found without decrypting. */
    badgeForms: { digest: string; badgeId: string; isWhole: number };
  }
}

const mostShown = 5;

function digestsOf(
  { keyring, companyId }: ReadContext,
  id: BadgeId,
): { whole: string; variants: string[] } {
  const digest = (value: bigint): string => keyring.digest('lookup', `form/${companyId}/${value}`);
  const { whole, variants } = lookAlikeForms(id);
  return { whole: digest(whole), variants: variants.map(digest) };
}

export async function rememberForms(
  context: WriteContext,
  badges: { badgeId: string; card: BadgeId }[],
): Promise<void> {
  const rows = badges.flatMap(({ badgeId, card }) => {
    const { whole, variants } = digestsOf(context, card);
    return variants.map((digest) => ({ digest, badgeId, isWhole: Number(digest === whole) }));
  });
  await insertMany(context, 'badgeForms', rows);
}

/** Enrolled badges that may be this very card, as another reader gave it. */
export async function findLookAlikes(context: ReadContext, id: BadgeId): Promise<Holding[]> {
  const { whole, variants } = digestsOf(context, id);
  const forms = await context.db
    .selectFrom('badgeForms')
    .selectAll()
    .where('digest', 'in', variants)
    .execute();
  const badgeIds = forms
    .filter(({ digest, isWhole }) => isWhole || digest === whole)
    .map(({ badgeId }) => badgeId);
  if (badgeIds.length === 0) return [];

  const badges = await context.db
    .selectFrom('badges')
    .selectAll()
    .where('id', 'in', badgeIds)
    .where('claim', '!=', claimOn(context, id))
    .limit(mostShown)
    .execute();
  return Promise.all(badges.map((badge) => presentHolding(context, badge)));
}
