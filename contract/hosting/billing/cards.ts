import { message, z } from '#contract/platform/core';

const brands = {
  Visa: { starts: /^4/, lengths: [13, 16, 19], codeDigits: 3 },
  Master: { starts: /^(5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720)/, lengths: [16], codeDigits: 3 },
  AMEX: { starts: /^3[47]/, lengths: [15], codeDigits: 4 },
  Discover: { starts: /^(6011|64[4-9]|65)/, lengths: [16, 17, 18, 19], codeDigits: 3 },
};

export type CardBrand = keyof typeof brands;

export const expiryYearsAhead = 20;

/** What a person types. It goes from main to the gateway, and never to the service. */
export const typedCard = z.strictObject({
  cardNumber: z
    .string()
    .max(40)
    .transform((text) => text.replace(/[\s-]/g, '')),
  expiryMonth: z.int(),
  expiryYear: z.int(),
  cvv: z.string().trim().max(10),
});

export type TypedCard = z.output<typeof typedCard>;

export function brandOf(cardNumber: string): CardBrand | undefined {
  return (Object.keys(brands) as CardBrand[]).find((name) => brands[name].starts.test(cardNumber));
}

function passesLuhn(digits: string): boolean {
  const sum = Array.from(digits, Number)
    .reverse()
    .map((digit, place) => (place % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)))
    .reduce((total, digit) => total + digit, 0);
  return sum % 10 === 0;
}

/** A card is good until the end of its month, in the last zone to get there. */
export function hasExpired(month: number, year: number, now: number): boolean {
  return now >= Date.UTC(year, month, 1, 12);
}

/** By field. Empty for a card that is worth sending. */
export function cardProblems(card: TypedCard, now: number): Record<string, string> {
  const { cardNumber, expiryMonth, expiryYear, cvv } = card;
  const name = brandOf(cardNumber);
  const brand = name && brands[name];
  const problems: Record<string, string> = {};

  if (!cardNumber) problems.cardNumber = message('fields', 'required');
  else if (!/^\d{12,}$/.test(cardNumber) || !passesLuhn(cardNumber))
    problems.cardNumber = message('fields', 'cardNumber');
  else if (!brand) problems.cardNumber = message('fields', 'cardBrand');
  else if (!brand.lengths.includes(cardNumber.length))
    problems.cardNumber = message('fields', 'cardNumber');

  if (expiryMonth < 1 || expiryMonth > 12) problems.expiryMonth = message('fields', 'required');
  if (!expiryYear) problems.expiryYear = message('fields', 'required');
  else if (expiryYear > new Date(now).getUTCFullYear() + expiryYearsAhead)
    problems.expiryYear = message('fields', 'cardYear', { years: expiryYearsAhead });
  else if (!problems.expiryMonth && hasExpired(expiryMonth, expiryYear, now))
    problems.expiryMonth = message('fields', 'cardExpired');

  const digits = brand?.codeDigits ?? 3;
  if (!/^\d+$/.test(cvv) || cvv.length !== digits)
    problems.cvv = message('fields', 'securityCode', { digits });
  return problems;
}

/** A gateway's own words, made a sentence, and with nothing left in it that could be a card's number. */
export const gatewayReason = z
  .string()
  .nullish()
  .transform((text) => {
    const words = (text ?? '').replace(/\d[\d -]{10,}\d/g, '••••').replace(/[\p{Cc}\s]+/gu, ' ');
    const sentence = words.trim().slice(0, 200).toWellFormed();
    return sentence ? sentence.replace(/[.!]?$/, '.') : message('gatewayFaults', 'noReason');
  });
