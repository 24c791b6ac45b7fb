// All that the rules need to know of each factor. The rules draw their lists from this table.
import { z } from '#contract/platform/core';

/** Wrong answers are counted under one of these. All codes share one, so holding more gives no more tries. */
export type Guessable = 'password' | 'pin' | 'code';

export interface Traits<Name = FactorName> {
  /** Its number in the API. */
  code: number;
  /**
   * Whoever has a `held` one is asked for it. `mail` is apart from those, because a mailbox also
   * resets the password. A `provider` stands where a password would, and a `fallback` for any second.
   */
  kind: 'known' | 'badge' | 'provider' | 'held' | 'mail' | 'biometric' | 'fallback';
  /** What a thief would have to get. Two factors with the same carrier count as one. */
  carrier: string;
  /** Where a sign-in can begin with it. */
  begins?: 'anywhere' | 'lanyard' | 'application';
  /** Left out where it cannot be guessed. Faces and palms have a lower limit of their own. */
  guessedAs?: Guessable;
  /** For one that comes with another's enrolment. */
  enrolledAs?: Name;
  /** Its category under 21 CFR 1311.115, where it can count. */
  epcs?: 'knowledge' | 'token' | 'biometric';
  /** RFC 8176's name for it, or its own where that has none. */
  amr: string;
  /** An LDAP bind can carry it beside the password. */
  fitsBind?: true;
  /** The help desk cannot hand it out or redirect it without replacing it. */
  isOwnersAlone?: true;
  hasLetters?: true;
}

const onPhone = { kind: 'held', carrier: 'phone', begins: 'application' } as const;
const biometric = { kind: 'biometric', begins: 'application', epcs: 'biometric' } as const;
const fallback = { kind: 'fallback', carrier: 'paper', guessedAs: 'code', fitsBind: true } as const;
const ownCode = {
  guessedAs: 'code',
  epcs: 'token',
  amr: 'otp',
  fitsBind: true,
  isOwnersAlone: true,
} as const;

/** In the order in which they are offered. */
const table = {
  password: {
    code: 13,
    kind: 'known',
    carrier: 'password',
    begins: 'anywhere',
    guessedAs: 'password',
    epcs: 'knowledge',
    amr: 'pwd',
    isOwnersAlone: true,
    hasLetters: true,
  },
  pin: {
    code: 21,
    kind: 'known',
    carrier: 'pin',
    guessedAs: 'pin',
    epcs: 'knowledge',
    amr: 'pin',
    isOwnersAlone: true,
  },
  badge: { code: 10, kind: 'badge', carrier: 'badge', begins: 'anywhere', amr: 'badge' },
  provider: {
    code: 103,
    kind: 'provider',
    carrier: 'provider',
    begins: 'lanyard',
    amr: 'provider',
  },
  passkey: {
    code: 24,
    kind: 'held',
    carrier: 'passkey',
    begins: 'anywhere',
    epcs: 'token',
    amr: 'hwk',
    isOwnersAlone: true,
  },
  visualPush: { ...onPhone, code: 23, enrolledAs: 'push', amr: 'swk', isOwnersAlone: true },
  push: { ...onPhone, code: 6, amr: 'swk', fitsBind: true, isOwnersAlone: true },
  totp: { ...onPhone, ...ownCode, code: 7 },
  hardwareToken: { ...ownCode, code: 14, kind: 'held', carrier: 'token', begins: 'application' },
  yubiKey: {
    ...ownCode,
    code: 22,
    kind: 'held',
    carrier: 'yubiKey',
    begins: 'application',
    hasLetters: true,
  },
  sms: { ...onPhone, code: 11, guessedAs: 'code', amr: 'sms' },
  call: { ...onPhone, code: 12, enrolledAs: 'sms', guessedAs: 'code', amr: 'tel' },
  email: {
    code: 16,
    kind: 'mail',
    carrier: 'mailbox',
    begins: 'application',
    guessedAs: 'code',
    amr: 'otp',
  },
  face: { ...biometric, code: 2, carrier: 'face', amr: 'face' },
  palm: { ...biometric, code: 4, carrier: 'palm', amr: 'palm' },
  facePush: { ...biometric, code: 5, carrier: 'face', enrolledAs: 'face', amr: 'face' },
  palmPush: { ...biometric, code: 3, carrier: 'palm', enrolledAs: 'palm', amr: 'palm' },
  temporaryCode: { ...fallback, code: 101, amr: 'temporaryCode' },
  recoveryCode: { ...fallback, code: 102, amr: 'recoveryCode', hasLetters: true },
} as const satisfies Record<string, Traits<string>>;

export type FactorName = keyof typeof table;
export const factorTraits: Record<FactorName, Traits> = table;
export const factorName = z.enum(Object.keys(table) as FactorName[]);

/** Those that are set at the desk with one answer. The rest each have an enrolment of their own. */
export const deskFactorName = factorName.extract(['password', 'pin', 'badge']);
export type DeskFactorName = z.infer<typeof deskFactorName>;

export function factorsWhere(fits: (traits: Traits) => unknown): readonly FactorName[] {
  return factorName.options.filter((name) => fits(factorTraits[name]));
}

export const isOfKind = (name: FactorName, ...kinds: Traits['kind'][]): boolean =>
  kinds.includes(factorTraits[name].kind);

export const factorsOfKind = (...kinds: Traits['kind'][]): readonly FactorName[] =>
  factorsWhere(({ kind }) => kinds.includes(kind));

export const factorsThatBegin = (place: 'lanyard' | 'application'): readonly FactorName[] =>
  factorsWhere(({ begins }) => begins === 'anywhere' || begins === place);

/** An app, a phone, a token or a passkey. */
export const heldFactors = factorsOfKind('held');
export const biometricFactors = factorsOfKind('biometric');
export const fallbackFactors = factorsOfKind('fallback');

/** A push is captured at some station, and the others where the person signs in. */
export type BiometricFactor = Extract<FactorName, `${'face' | 'palm'}${'' | 'Push'}`>;

export const isBiometric = (name: FactorName): boolean => isOfKind(name, 'biometric');
export const isFallback = (name: FactorName): boolean => isOfKind(name, 'fallback');

export const areApart = (one: FactorName, other: FactorName): boolean =>
  factorTraits[one].carrier !== factorTraits[other].carrier;

/** Whether a pair is two factors. A password and a PIN are both only known, and mail never counts. */
export function makeTwo(...pair: [FactorName, FactorName]): boolean {
  return (
    areApart(...pair) &&
    !pair.some((name) => isOfKind(name, 'mail')) &&
    !pair.every((name) => isOfKind(name, 'known', 'provider'))
  );
}

/** A passkey that came first has verified its user, and is two by itself. */
export function areTwo(proven: readonly FactorName[]): boolean {
  return (
    proven[0] === 'passkey' || proven.some((one) => proven.some((other) => makeTwo(one, other)))
  );
}
