import { id, line, message, operations, paging, rowsOf, z } from '#contract/platform/core';
import { addOnCode, paymentFrequency, planId } from '#contract/platform/plans';
import { billingAddress, invoiceSchema, quoteSchema } from './invoice.ts';
import {
  cardSchema,
  gatewaySettings,
  offeredAddOn,
  planSchema,
  purchasedAddOn,
  sellerDetails,
  subscriptionSchema,
} from './views.ts';

const toView = { audience: 'member', permission: 'billing.view' } as const;
const toManage = { audience: 'member', permission: 'billing.manage' } as const;

const amount = z.number().optional().describe('Ignored: the service sets every price.');

const upgrade = { subscriptionId: planId, paymentFrequency };

/** Units by add-on. One that is bought once takes 1, and 0 is left out. */
const addOns = z.partialRecord(addOnCode, z.int().min(0));

const paymentToken = line(500).min(1);

const cards = z.object({ rows: z.array(cardSchema) });

export const billing = operations('billing', {
  plans: {
    route: 'GET /api/GetSubscriptionById/{subscriptionId?}',
    summary: 'The plans with their prices and limits, or one of them',
    access: { audience: 'member' },
    input: z.strictObject({ subscriptionId: z.coerce.number<number>().pipe(planId).optional() }),
    output: z.object({ rows: z.array(planSchema), salesContact: z.string() }),
  },
  subscription: {
    route: 'GET /api/GetCompanySubscription',
    summary: "The company's plan, its seats and its next renewal",
    access: toView,
    output: subscriptionSchema,
  },
  cancel: {
    route: 'POST /api/CancelSubscription',
    summary: 'Stop renewing. The plan runs until the end of its period',
    access: toManage,
    audit: 'planCancelled',
    output: subscriptionSchema,
  },
  resume: {
    route: 'POST /api/ResumeSubscription',
    summary: 'Take a cancellation back',
    access: toManage,
    audit: 'planResumed',
    output: subscriptionSchema,
  },
  address: {
    route: 'GET /api/GetCompanyInfo',
    summary: 'Whom invoices are made out to',
    access: toView,
    output: z.object({ companyName: z.string(), address: billingAddress.nullable() }),
  },
  saveAddress: {
    route: 'POST /api/SaveAddress',
    summary: 'Change that, and how often the plan is billed from its next renewal',
    access: toManage,
    audit: 'billingAddressSaved',
    input: billingAddress.extend({ paymentFrequency: paymentFrequency.optional() }),
  },
  checkout: {
    route: 'GET /api/GetPaymentOptions',
    summary: 'Who is paid, and the gateway that takes cards, if there is one',
    access: toView,
    output: z.object({ seller: sellerDetails, gateway: gatewaySettings.nullable() }),
  },

  cards: {
    route: 'GET /api/GetCardDetails',
    summary: 'The saved cards, the default first',
    access: toView,
    output: cards,
  },
  addCard: {
    route: 'POST /api/SaveCardDetails',
    summary: "Save the card behind a gateway's one-time token, as a new one or in another's place",
    access: toManage,
    audit: 'cardAdded',
    bridge: 'mainOnly',
    input: z.strictObject({ paymentToken, replacesCardId: id.optional() }),
    output: cardSchema,
  },
  makeDefault: {
    route: 'POST /api/SetDefaultCard',
    summary: 'Choose the card that renewals are charged to',
    access: toManage,
    audit: 'cardMadeDefault',
    input: z.strictObject({ cardId: id }),
    output: cards,
  },
  deleteCard: {
    route: 'POST /api/DeleteCard',
    summary: 'Delete a card, here and at the gateway',
    access: toManage,
    audit: 'cardDeleted',
    input: z.strictObject({ cardId: id }),
    output: cards,
  },

  quoteUpgrade: {
    route: 'POST /api/GetUpgradeQuote',
    summary: 'What a plan would cost from today, with the credit for the present one',
    access: toView,
    input: z.strictObject(upgrade),
    output: quoteSchema,
  },
  orderUpgrade: {
    route: 'POST /api/GenerateUpgradeInvoice',
    summary: 'Issue the invoice for that. The plan changes when it is paid',
    access: toManage,
    audit: 'invoiceIssued',
    input: z.strictObject({ ...upgrade, amount }),
    output: invoiceSchema,
  },
  offeredAddOns: {
    route: 'GET /api/getAvailableAddOn',
    summary: 'The add-ons that go with the plan',
    access: toView,
    output: z.object({ rows: z.array(offeredAddOn) }),
  },
  purchasedAddOns: {
    route: 'GET /api/getPurchasedAddOn',
    summary: 'Those that the company has',
    access: toView,
    output: z.object({ rows: z.array(purchasedAddOn) }),
  },
  quoteAddOns: {
    route: 'POST /api/GetAddonQuote',
    summary: "What add-ons would cost until the end of the plan's period",
    access: toView,
    input: z.strictObject({ addOns }),
    output: quoteSchema,
  },
  orderAddOns: {
    route: 'POST /api/GenerateAddonInvoice',
    summary: 'Issue the invoice for those. They apply when it is paid',
    access: toManage,
    audit: 'invoiceIssued',
    input: z.strictObject({ addOns, amount }),
    output: invoiceSchema,
  },
  buyAddOns: {
    route: 'POST /api/UpdateSubscriptionAddOn',
    summary: 'Issue that invoice and pay it with the default card, in one call',
    access: toManage,
    audit: 'invoicePaid',
    input: z.strictObject({ addOns, amount }),
    output: invoiceSchema,
  },
  endAddOn: {
    route: 'POST /api/DeleteSubscriptionAddOn',
    summary: 'Have an add-on end with the period, or go on after all',
    access: toManage,
    audit: 'addOnEnding',
    input: z.strictObject({ enum: addOnCode, endsWithPeriod: z.boolean().default(true) }),
    output: subscriptionSchema,
  },

  invoices: {
    route: 'POST /api/GetInvoiceHistory',
    summary: "The company's invoices, newest first",
    access: toView,
    input: z.strictObject(paging),
    output: rowsOf(invoiceSchema),
  },
  invoice: {
    route: 'GET /api/GetInvoice/{invoiceId}',
    summary: 'One invoice',
    access: toView,
    input: z.strictObject({ invoiceId: id }),
    output: invoiceSchema,
  },
  pay: {
    route: 'POST /api/PayInvoice',
    summary: 'Pay with the default card, another saved one, or a new one. A repeat charges nothing',
    access: toManage,
    audit: 'invoicePaid',
    input: z
      .strictObject({
        invoiceId: id,
        cardId: id.optional(),
        paymentToken: paymentToken.optional(),
        savesCard: z.boolean().default(false),
        amount,
      })
      .refine((input) => !(input.cardId && input.paymentToken), {
        path: ['cardId'],
        error: message('fields', 'cardOrToken'),
      }),
    output: invoiceSchema,
  },
  noteDownload: {
    route: 'POST /api/AddTransactionLogPortal',
    summary: 'Log that an invoice was downloaded, which only the console can know',
    access: toView,
    audit: 'invoiceDownloaded',
    input: z.strictObject({ eventType: z.literal(108), invoiceId: id }),
  },
});
