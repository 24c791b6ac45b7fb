import { readCompany, timeZoneOf, type CompanyRow } from '#service/platform/companies';
import { isAmong, wallTimeIn, type ReadContext } from '#service/platform/core';
import { readPriceList, standingOf, type Standing } from '#service/platform/plans';
import { customersOf, type CustomerRow } from './customer.ts';

/** `msp` is the installation's own company where no other manages it. */
type Hosted = CustomerRow & { standing: Standing; msp: CompanyRow };

/** Every customer that the caller reaches, newest first, with its plan. */
export async function readCustomers(context: ReadContext): Promise<Hosted[]> {
  const { query } = await customersOf(context);
  const rows = await query.orderBy('createdAt', 'desc').orderBy('hostName').execute();
  const ids = rows.map(({ companyId }) => companyId);
  const subscriptions = await context.installation
    .selectFrom('subscriptions')
    .selectAll()
    .where(isAmong(context, 'companyId', ids))
    .execute();
  const [own, priceList] = [await readCompany(context), await readPriceList(context)];
  const plans = new Map(subscriptions.map((row) => [row.companyId, row]));
  const byId = new Map(rows.map((row) => [row.companyId, row]));
  return rows.map((row) => {
    const [plan, localNow] = [plans.get(row.companyId), wallTimeIn(timeZoneOf(row), context.now)];
    return {
      ...row,
      standing: standingOf(plan && { ...plan, localNow }, priceList),
      msp: byId.get(row.mspId ?? '') ?? own,
    };
  });
}
