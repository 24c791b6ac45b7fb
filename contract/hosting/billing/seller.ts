// What the company that runs the installation does as the seller of its plans.
import { hostName } from '#contract/platform/companies';
import { id, line, operations, paging, rowsOf, z } from '#contract/platform/core';
import {
  adminLimit,
  monthlyCents,
  paymentFrequency,
  planId,
  priceListSchema,
  seatLimit,
} from '#contract/platform/plans';
import { invoiceSchema, paymentStatus, paymentType } from './invoice.ts';
import { gatewayKey, gatewaySettings, sellerDetails, subscriptionSchema } from './views.ts';

const access = { audience: 'member', permission: 'installation.manage' } as const;

export const seller = operations('seller', {
  priceList: {
    route: 'GET /api/GetPriceList',
    summary: 'The prices, limits and features of the plans, and the add-ons',
    access,
    output: priceListSchema,
  },
  savePriceList: {
    route: 'POST /api/SavePriceList',
    summary:
      "Replace those. Limits and features apply at once, and prices from a customer's next invoice",
    access,
    audit: 'priceListSaved',
    input: priceListSchema,
    output: priceListSchema,
  },
  saveDetails: {
    route: 'POST /api/SaveSellerDetails',
    summary: 'Say who issues the invoices, and how to reach them',
    access,
    audit: 'sellerSaved',
    input: sellerDetails,
  },
  saveGateway: {
    route: 'POST /api/SavePaymentGateway',
    summary:
      'Set the gateway that takes cards, or null for none. The same address keeps its secret key',
    access: { ...access, audience: 'person' },
    needsFreshFactor: true,
    audit: 'gatewaySaved',
    input: z.strictObject({
      gateway: gatewaySettings.extend({ secretKey: gatewayKey.optional() }).strict().nullable(),
    }),
  },
  subscription: {
    route: 'GET /api/GetCustomerSubscription/{company}',
    summary: "A customer's plan, by its host name",
    access,
    input: z.strictObject({ company: hostName }),
    output: subscriptionSchema,
  },
  assign: {
    route: 'POST /api/UpdateSubscription',
    summary:
      'Put a customer on any plan, with no charge. Terms that are null follow the price list',
    access,
    audit: 'planChanged',
    input: z.strictObject({
      company: hostName,
      subscriptionId: planId,
      paymentFrequency,
      /** Null for no end, and so no invoices. */
      expiryDate: z.iso.date().nullable(),
      renews: z.boolean().default(true),
      cost: monthlyCents.nullable().default(null),
      usersMax: seatLimit.nullable().default(null),
      adminMax: adminLimit.nullable().default(null),
    }),
    output: subscriptionSchema,
  },
  invoices: {
    route: 'POST /api/GetCustomerInvoices',
    summary: "Every customer's invoices, or one's, newest first",
    access,
    input: z.strictObject({
      ...paging,
      company: hostName.optional(),
      paymentStatus: paymentStatus.optional(),
    }),
    output: rowsOf(invoiceSchema),
  },
  recordPayment: {
    route: 'POST /api/UpdatePayment',
    summary:
      "Record a payment made offline, or with type 2 an unconfirmed one that the gateway's own records show",
    access,
    audit: 'invoicePaid',
    input: z.strictObject({
      invoiceId: id,
      paymentType,
      /** In cents. It must be the invoice's total. */
      amountRecieved: z.int().min(0),
      transactionId: line(100).default(''),
    }),
    output: invoiceSchema,
  },
  dropCharge: {
    route: 'POST /api/DropUnconfirmedPayment',
    summary:
      "Stop asking after a card payment, once the gateway's own records show that it was not made",
    access,
    audit: 'chargeDropped',
    input: z.strictObject({ invoiceId: id }),
    output: invoiceSchema,
  },
});
