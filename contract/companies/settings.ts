import { message, z } from '../core/index.ts';

export const longestPassword = 128;
export const longestPin = 16;

const passwordPolicy = {
  minLength: z.int().min(8).max(longestPassword),
  maxLength: z.int().min(8).max(longestPassword),
  upper: z.boolean(),
  lower: z.boolean(),
  digit: z.boolean(),
  special: z.boolean(),
};

const rules = {
  pinLength: z.int().min(4).max(longestPin),
  lockoutFailures: z.int().min(3).max(100),
  lockoutMinutes: z.int().min(1).max(1440),
  allowMultipleAccessBadges: z.boolean(),
  /** The country that a phone number with no prefix belongs to, as ISO 3166 letters. */
  region: z.string().regex(/^[A-Z]{2}$/),
};

export const settingsSchema = z.object({ password: z.object(passwordPolicy), ...rules });

/** What is left out stays as it is. */
export const settingsChange = z
  .strictObject({
    password: z
      .strictObject(passwordPolicy)
      .refine((policy) => policy.minLength <= policy.maxLength, {
        path: ['maxLength'],
        error: message('fields', 'lengthOrder'),
      }),
    ...rules,
  })
  .partial();

export type Settings = z.infer<typeof settingsSchema>;
export type PasswordPolicy = Settings['password'];

export const defaultSettings: Settings = {
  password: { minLength: 10, maxLength: 50, upper: true, lower: true, digit: true, special: true },
  pinLength: 6,
  lockoutFailures: 10,
  lockoutMinutes: 15,
  allowMultipleAccessBadges: false,
  region: 'US',
};
