import { formatDollars, seller } from '#contract/hosting/billing';
import { message, refusal } from '#contract/platform/core';
import { addOnCode, planIds, planName, type PriceList } from '#contract/platform/plans';
import { changesBetween, handle, type DetailValue, type Handler } from '#service/platform/core';
import { readPriceList, storePriceList } from '#service/platform/plans';
import { demandSeller } from './customers.ts';
import {
  readGateway,
  readSellerDetails,
  storeGateway,
  storeSellerDetails,
  type StoredGateway,
} from './seller.ts';

function auditedPrices({ plans, addOns }: PriceList): Record<string, DetailValue> {
  const planTerms = Object.values(planIds).map((id): [string, string] => {
    const { monthlyCost, yearlyCost, usersMax, adminMax, features } = plans[id];
    const terms = message('invoiceLines', 'planTerms', {
      ...{ monthly: formatDollars(monthlyCost), yearly: formatDollars(yearlyCost) },
      ...{ usersMax, adminMax },
      features: features.map((name) => message('planFeatures', name)).join(', '),
    });
    return [planName(id).toLowerCase(), terms];
  });
  const addOnTerms = addOnCode.options.map((code): [string, DetailValue] => {
    const terms = addOns.find((addOn) => addOn.code === code);
    const details = terms && { ...terms, cost: formatDollars(terms.cost) };
    return [`${code}AddOn`, details ? message('invoiceLines', 'addOnTerms', details) : null];
  });
  return Object.fromEntries([...planTerms, ...addOnTerms]);
}

const auditedGateway = (gateway: StoredGateway | null) => ({
  gateway: gateway?.url ?? null,
  publicKey: gateway?.publicKey ?? null,
  testMode: gateway?.isTestMode ?? null,
  timeoutSeconds: gateway?.timeoutSeconds ?? null,
});

export const sellerSettingHandlers: Handler[] = [
  handle(seller.priceList, async (_, context) => {
    await demandSeller(context);
    return readPriceList(context);
  }),

  handle(seller.savePriceList, async (list, context) => {
    await demandSeller(context);
    const changes = changesBetween(
      auditedPrices(await readPriceList(context)),
      auditedPrices(list),
    );
    await storePriceList(context, list);
    context.audit({ changes });
    return list;
  }),

  handle(seller.saveDetails, async (details, context) => {
    await demandSeller(context);
    context.audit({ changes: changesBetween(await readSellerDetails(context), details) });
    await storeSellerDetails(context, details);
  }),

  handle(seller.saveGateway, async ({ gateway }, context) => {
    await demandSeller(context);
    const before = await readGateway(context);
    // A stored key never follows a change of address.
    const secretKey = gateway?.secretKey ?? (gateway?.url === before?.url && before?.secretKey);
    if (gateway && !secretKey) throw refusal('gatewayKeyNeeded', {}, 'secretKey');
    await storeGateway(context, gateway && secretKey ? { ...gateway, secretKey } : null);
    context.audit({
      changes: changesBetween(auditedGateway(before), auditedGateway(await readGateway(context))),
      detail: { newSecretKey: gateway?.secretKey ? true : undefined },
    });
  }),
];
