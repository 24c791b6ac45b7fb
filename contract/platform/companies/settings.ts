import { languages, message, z } from '#contract/platform/core';

export const longestPassword = 128;
export const longestPin = 16;

/** How long the idle warning counts down before the session ends. */
export const idleCountdownSeconds = 30;

export const nameFormat = z.enum([
  'fullName',
  'firstNameLastInitial',
  'lastNameFirstInitial',
  'initials',
]);

export type NameFormat = z.infer<typeof nameFormat>;

export const language = z.enum(languages);

const passwordPolicy = {
  minLength: z.int().min(8).max(longestPassword),
  maxLength: z.int().min(8).max(longestPassword),
  upper: z.boolean(),
  lower: z.boolean(),
  digit: z.boolean(),
  special: z.boolean(),
};

const signInRules = {
  pinLength: z.int().min(4).max(longestPin),
  /** 0 for never. */
  passwordExpiryDays: z.int().min(0).max(3650),
  pinExpiryDays: z.int().min(0).max(3650),
  lockoutFailures: z.int().min(3).max(100),
  lockoutMinutes: z.int().min(1).max(1440),
  allowMultipleAccessBadges: z.boolean(),
  allowAdminCustomizeBadges: z.boolean(),
  /** Whether people with no administrative role can sign in to Lanyard itself. */
  isUserPortalEnabled: z.boolean(),
  /** Whether they can add and remove their own factors. */
  isEnableEnrollment: z.boolean(),
  /** Whether people who have no passkey are offered one after signing in. */
  offersPasskeys: z.boolean(),
};

export const companySettings = {
  /** The country that a phone number with no prefix belongs to, as ISO 3166 letters. */
  region: z.string().regex(/^[A-Z]{2}$/),
  nameFormat,
};

export const sessionSettings = {
  /** Until the idle warning. */
  idleSeconds: z.int().min(60).max(43_200),
  /** However busy the session is. */
  sessionHours: z.int().min(1).max(168),
};

export const languageSettings = {
  languages: z.array(language).min(1).max(languages.length),
  defaultLanguage: language,
};

/** None of these loosens a matcher's threshold. */
export const biometricSettings = {
  isFaceEnabled: z.boolean(),
  isPalmEnabled: z.boolean(),
  /** Whether a face must make the head turns that it is asked for. */
  needsLiveness: z.boolean(),
  /** Misses in a row, before a person's face or palm is paused for `lockoutMinutes`. */
  biometricAttempts: z.int().min(1).max(5),
  /** Whether an approved station may capture until it is blocked, or only once it is allowed. */
  isAllowDevice: z.boolean(),
};

export const settingsSchema = z.object({
  password: z.object(passwordPolicy),
  ...signInRules,
  ...companySettings,
  /** Where its whole days begin and end. Null until someone has chosen one. */
  timeZone: z.string().nullable(),
  ...sessionSettings,
  ...languageSettings,
  ...biometricSettings,
  /** Whether enrolling a phone needs its owner's face. */
  enableFaceVerify: z.boolean(),
});

export const signInSettings = {
  password: z
    .strictObject(passwordPolicy)
    .refine((policy) => policy.minLength <= policy.maxLength, {
      path: ['maxLength'],
      error: message('fields', 'lengthOrder'),
    }),
  ...signInRules,
};

export type Settings = z.infer<typeof settingsSchema>;
export type PasswordPolicy = Settings['password'];

export const defaultSettings: Settings = {
  password: { minLength: 10, maxLength: 50, upper: true, lower: true, digit: true, special: true },
  pinLength: 6,
  passwordExpiryDays: 0,
  pinExpiryDays: 0,
  lockoutFailures: 10,
  lockoutMinutes: 15,
  allowMultipleAccessBadges: false,
  allowAdminCustomizeBadges: true,
  isUserPortalEnabled: true,
  isEnableEnrollment: true,
  offersPasskeys: false,
  region: 'US',
  timeZone: null,
  nameFormat: 'fullName',
  idleSeconds: 1800,
  sessionHours: 12,
  languages: [...languages],
  defaultLanguage: 'en',
  isFaceEnabled: true,
  isPalmEnabled: true,
  needsLiveness: true,
  biometricAttempts: 5,
  isAllowDevice: true,
  enableFaceVerify: false,
};

/** A name as it stands on a screen that passers-by can see. */
export function displayName(
  { firstName, lastName }: { firstName: string; lastName: string },
  format: NameFormat,
): string {
  const initial = (name: string): string => name && `${Array.from(name)[0]?.toUpperCase()}.`;
  const parts = {
    fullName: [firstName, lastName],
    firstNameLastInitial: [firstName, initial(lastName)],
    lastNameFirstInitial: lastName ? [lastName, initial(firstName)] : [firstName],
    initials: [initial(firstName), initial(lastName)],
  }[format];
  return parts.filter(Boolean).join(' ');
}
