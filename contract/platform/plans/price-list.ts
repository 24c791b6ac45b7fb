import { line, message, planFeatures, z } from '#contract/platform/core';

export const planIds = { trial: 1, pro: 2, business: 3, enterprise: 4 } as const;

export type PlanId = (typeof planIds)[keyof typeof planIds];

/** 0 is another name for the trial. */
export const planId = z
  .literal([0, ...Object.values(planIds)])
  .transform((id): PlanId => id || planIds.trial);

export const planName = (id: PlanId): string => message('plans', `${id}`);

/** Only these have a checkout. */
export const isSoldOnline = (id: PlanId): boolean => id === planIds.pro || id === planIds.business;

export const trialDays = 30;

export const unlimited = -1;

export const seatKinds = ['users', 'admins'] as const;

export type SeatKind = (typeof seatKinds)[number];

export type Seats = Record<SeatKind, number>;

/** Every amount is in whole US cents. */
export const monthlyCents = z.int().min(0).max(1_000_000);

export const seatLimit = z.int().min(unlimited).max(1_000_000);

/** Someone must be there to pay. */
export const adminLimit = seatLimit.refine((limit) => limit !== 0, message('fields', 'oneAdmin'));

const planTerms = z.strictObject({
  /** Both are for one person for one month: when billed monthly, and when billed yearly. */
  monthlyCost: monthlyCents,
  yearlyCost: monthlyCents,
  usersMax: seatLimit,
  adminMax: adminLimit,
  features: z.array(z.enum(planFeatures)).max(planFeatures.length),
});

/** An add-on is known by what it gives: a feature, which is bought once, or seats, by units. */
export const addOnCode = z.enum([...seatKinds, ...planFeatures]);

export type AddOnCode = z.infer<typeof addOnCode>;

export const isByUnits = (code: AddOnCode): code is SeatKind =>
  seatKinds.some((kind) => kind === code);

const mostOptions = 100;

const addOnTerms = z
  .strictObject({
    code: addOnCode,
    name: line(60).min(1),
    /** For one unit for one month. */
    cost: monthlyCents,
    incrementUnit: z.int().min(1).max(100_000).default(1),
    maxLimit: z.int().min(1).max(100_000).default(1),
  })
  .refine(({ incrementUnit, maxLimit }) => maxLimit <= incrementUnit * mostOptions, {
    path: ['incrementUnit'],
    error: message('fields', 'tooManyOptions', { maximum: mostOptions }),
  });

export type AddOnTerms = z.infer<typeof addOnTerms>;

export const priceListSchema = z.strictObject({
  plans: z.strictObject({ 1: planTerms, 2: planTerms, 3: planTerms, 4: planTerms }),
  addOns: z
    .array(addOnTerms)
    .refine(
      (all) => new Set(all.map(({ code }) => code)).size === all.length,
      message('fields', 'addOnTwice'),
    ),
});

export type PriceList = z.infer<typeof priceListSchema>;

export function unitOptions({ code, incrementUnit, maxLimit }: AddOnTerms): number[] {
  if (!isByUnits(code)) return [1];
  return Array.from({ length: Math.ceil(maxLimit / incrementUnit) }, (_, index) =>
    Math.min((index + 1) * incrementUnit, maxLimit),
  );
}

const whole = { monthlyCost: 0, yearlyCost: 0, features: [...planFeatures] };

const once = (code: AddOnCode, cost: number): AddOnTerms => ({
  ...{ code, name: message('addOns', code), cost },
  ...{ incrementUnit: 1, maxLimit: 1 },
});

/** Until the operator saves one. */
export const startingPriceList: PriceList = {
  plans: {
    [planIds.trial]: { ...whole, usersMax: 25, adminMax: 5 },
    [planIds.pro]: {
      ...{ monthlyCost: 300, yearlyCost: 250, usersMax: 500, adminMax: 10 },
      features: ['sso', 'directories', 'branding'],
    },
    [planIds.business]: {
      ...whole,
      ...{ monthlyCost: 600, yearlyCost: 500, usersMax: 5000, adminMax: 50 },
    },
    [planIds.enterprise]: { ...whole, usersMax: unlimited, adminMax: unlimited },
  },
  addOns: [
    { ...once('users', 20), incrementUnit: 50, maxLimit: 500 },
    { ...once('admins', 200), incrementUnit: 5, maxLimit: 20 },
    once('desktopAccess', 3000),
    once('biometrics', 4000),
    once('epcs', 9000),
  ],
};
