import { isLoopback, line, message, planFeatures, z } from '#contract/platform/core';
import { addOnCode, paymentFrequency, planIds, planSummary } from '#contract/platform/plans';

export const planSchema = z.object({
  subscriptionId: z.literal(Object.values(planIds)),
  subscriptionName: z.string(),
  /** In cents, for one person for one month. */
  monthlyCost: z.int(),
  yearlyCost: z.int(),
  /** -1 for no limit. */
  usersMax: z.int(),
  adminMax: z.int(),
  features: z.array(z.enum(planFeatures)),
});

export type Plan = z.infer<typeof planSchema>;

const addOnBasics = {
  enum: addOnCode,
  name: z.string(),
  /** In cents, for one unit for one month. */
  cost: z.int(),
  /** Bought once, or by units. */
  purchaseType: z.enum(['B', 'U']),
};

export const offeredAddOn = z.object({
  ...addOnBasics,
  options: z.array(z.int()),
  isPurchased: z.boolean(),
});

export type OfferedAddOn = z.infer<typeof offeredAddOn>;

export const purchasedAddOn = z.object({
  ...addOnBasics,
  units: z.int(),
  endsWithPeriod: z.boolean(),
});

export type PurchasedAddOn = z.infer<typeof purchasedAddOn>;

export const subscriptionSchema = planSummary.extend({
  companyName: z.string(),
  subscriptionName: z.string(),
  /** In cents, for one person for one month, at the next renewal. */
  cost: z.int(),
  assignedDate: z.iso.date(),
  paymentFrequency,
  nextPaymentFrequency: paymentFrequency,
  isCancelled: z.boolean(),
  usersCount: z.int(),
  adminCount: z.int(),
  usersMax: z.int(),
  adminMax: z.int(),
  /** What the operator has agreed in place of the price list's terms. */
  agreed: z.object({
    cost: z.int().nullable(),
    usersMax: z.int().nullable(),
    adminMax: z.int().nullable(),
  }),
  credit: z.int(),
  /** What the next period would cost with today's people. Null if there is to be none. */
  renewalAmount: z.int().nullable(),
  addOns: z.array(purchasedAddOn),
  /** The newest invoice that is unpaid. */
  invoiceId: z.string().nullable(),
});

export type Subscription = z.infer<typeof subscriptionSchema>;

export const cardSchema = z.object({
  cardId: z.string(),
  cardTypeName: z.string(),
  cardLastFour: z.string(),
  /** MMYY. */
  cardExpiryDate: z.string(),
  isDefault: z.boolean(),
});

export type SavedCard = z.infer<typeof cardSchema>;

const text = (maximum: number) => z.string().trim().max(maximum).default('');

const page = line(300)
  .refine((url) => !url || URL.parse(url)?.protocol === 'https:', message('fields', 'httpsPage'))
  .default('');

export const sellerDetails = z.strictObject({
  name: line(100).min(1),
  address: text(400),
  salesContact: line(200).default(''),
  /** How to pay offline. It is printed on each invoice. */
  paymentInstructions: text(1000),
  termsUrl: page,
  privacyUrl: page,
  homeUrl: page,
});

export type SellerDetails = z.infer<typeof sellerDetails>;

export const sellerPages = ['termsUrl', 'privacyUrl', 'homeUrl'] as const;

/** Card numbers go there, so it is never plain HTTP across a network. */
export function isGatewayAddress(address: string): boolean {
  const url = URL.parse(address);
  if (!url || url.search || url.hash || url.username || url.password) return false;
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));
}

export const gatewayKey = line(500)
  .min(1)
  .regex(/^[!-~]*$/, message('fields', 'gatewayKey'));

export const gatewaySettings = z.object({
  url: line(300).refine(isGatewayAddress, message('fields', 'gatewayAddress')),
  /** It can only turn a card into a token, and every console that pays is given it. */
  publicKey: gatewayKey,
  isTestMode: z.boolean().default(false),
  /** Under the half minute that a console waits for the service. */
  timeoutSeconds: z.int().min(1).max(25).default(20),
});

export type GatewaySettings = z.infer<typeof gatewaySettings>;
