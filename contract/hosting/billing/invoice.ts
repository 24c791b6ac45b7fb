import { line, message, z } from '#contract/platform/core';

export const paymentTypes = { cash: 1, creditCard: 2, check: 3, offlineCard: 8, pax: 9 } as const;

export const paymentType = z.literal(Object.values(paymentTypes));

export type PaymentType = z.infer<typeof paymentType>;

export const paymentStatuses = { unpaid: 0, paid: 1, void: 2 } as const;

export const paymentStatus = z.literal(Object.values(paymentStatuses));

export const billingAddress = z.strictObject({
  name: line(100).min(1),
  addressLine1: line(200).min(1),
  addressLine2: line(200).default(''),
  city: line(100).min(1),
  state: line(100).min(1),
  postCode: line(20).min(1),
  /** ISO 3166 letters. */
  country: line(2)
    .toUpperCase()
    .regex(/^[A-Z]{2}$/, message('fields', 'country')),
});

export type BillingAddress = z.infer<typeof billingAddress>;

const invoiceLine = z.object({
  billingItemCode: z.string(),
  itemName: z.string(),
  /** For one person or unit for one month. These three are null on a line of credit. */
  unitPrice: z.int().nullable(),
  userCount: z.int().nullable(),
  months: z.int().nullable(),
  /** Where only some of the days of those months are charged. */
  days: z.object({ charged: z.int(), of: z.int() }).nullable(),
  totalPrice: z.int(),
});

export type InvoiceLine = z.infer<typeof invoiceLine>;

/** Every amount is in whole US cents. `toDate` is the first day that is not covered. */
export const quoteSchema = z.object({
  fromDate: z.iso.date(),
  toDate: z.iso.date(),
  rows: z.array(invoiceLine),
  totalAmount: z.int(),
});

export type QuoteView = z.infer<typeof quoteSchema>;

export const invoiceSchema = quoteSchema.extend({
  invoiceId: z.string(),
  invoiceNumber: z.int(),
  invoiceType: z.enum(['Subscription', 'AddOn']),
  invoiceDate: z.iso.date(),
  hostName: z.string(),
  companyName: z.string(),
  billTo: billingAddress.nullable(),
  seller: z.object({ name: z.string(), address: z.string(), paymentInstructions: z.string() }),
  /** It was issued while the gateway was a test one. */
  isTestMode: z.boolean(),
  paymentStatus,
  /** A card payment was sent, and the gateway has not said how it ended. */
  isUnconfirmed: z.boolean(),
  /** Why the last card payment was denied, or is unconfirmed. */
  chargeNote: z.string().nullable(),
  payment: z
    .object({
      paidDate: z.iso.date(),
      /** Null where credit covered it all. */
      paymentType: paymentType.nullable(),
      transactionId: z.string().nullable(),
      card: z.string().nullable(),
    })
    .nullable(),
});

export type Invoice = z.infer<typeof invoiceSchema>;

export const formatInvoiceNumber = (number: number): string => String(number).padStart(6, '0');
