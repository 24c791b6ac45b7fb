import { expect } from 'vitest';
import { startingPriceList } from '#contract/platform/plans';
import { storeCard } from '#internal/service/hosting/billing/cards.ts';
import { issueInvoice } from '#internal/service/hosting/billing/invoices.ts';

export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': 'billing.plans',
  '1 2 6 10': `billing.subscription billing.address billing.checkout billing.cards
    billing.quoteUpgrade billing.offeredAddOns billing.purchasedAddOns billing.quoteAddOns
    billing.invoices billing.invoice billing.noteDownload`,
  '1 2 10': `billing.cancel billing.resume billing.saveAddress billing.addCard billing.makeDefault
    billing.deleteCard billing.orderUpgrade billing.orderAddOns billing.buyAddOns billing.endAddOn
    billing.pay`,
  '1 10': `seller.priceList seller.savePriceList seller.saveDetails seller.saveGateway
    seller.subscription seller.assign seller.invoices seller.recordPayment seller.dropCharge`,
};

export async function furnish({ caller, companyHostName: company }, { mark, rig }) {
  const quote = { kind: 'addOn', fromAt: 0, toAt: 1, lines: [], totalCents: 100 };
  const card = { token: mark, brand: mark, lastFour: '1111', expiry: '1235' };
  const ids = await rig.runtime.transact(caller, undefined, async (context) => ({
    invoiceId: (await issueInvoice(context, quote)).invoiceId,
    cardId: (await storeCard(context, card)).id,
  }));
  const order = { subscriptionId: 2, paymentFrequency: 1 };
  const place = { addressLine1: '1', city: 'A', state: 'B', postCode: '1', country: 'US' };
  return {
    ids: { ...ids, replacesCardId: ids.cardId },
    values: { ...order, paymentToken: 'once', addOns: {}, enum: 'users', eventType: 108 },
    inputs: {
      'billing.saveAddress': place,
      'seller.savePriceList': startingPriceList,
      'seller.saveGateway': { gateway: null },
      'seller.subscription': { company },
      'seller.assign': { company, expiryDate: null },
      'seller.recordPayment': { paymentType: 1, amountRecieved: 100 },
    },
    // A card is looked at only for an open invoice and a gateway, which payment.service.test.ts has.
    tries: { 'billing.pay': { cardId: { gives: expect.toBeOneOf(['invoiceVoid', 'noGateway']) } } },
  };
}
