import { startingPriceList, type PriceList } from '#contract/platform/plans';
import type { ReadContext, WriteContext } from '#service/platform/core';

declare module '#service/platform/core' {
  interface InstallationTables {
    /** One row, of JSON, once the operator has saved it. */
    priceLists: { id: 1; content: string };
  }
}

export async function readPriceList({ installation }: ReadContext): Promise<PriceList> {
  const row = await installation.selectFrom('priceLists').select('content').executeTakeFirst();
  return row ? (JSON.parse(row.content) as PriceList) : startingPriceList;
}

export async function storePriceList(
  { installation }: WriteContext,
  priceList: PriceList,
): Promise<void> {
  const content = JSON.stringify(priceList);
  await installation
    .insertInto('priceLists')
    .values({ id: 1, content })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ content }))
    .execute();
}
