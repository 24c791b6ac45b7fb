import { refusal, type Refusal } from '#contract/platform/core';

/** What a provider said of a person, once its answer has passed every check. */
export interface Claims {
  /** Its unchanging id for them. */
  subject: string;
  address: string | null;
  isVerified: boolean;
  /** When they last gave it their credentials, by its clock. */
  authenticatedAt: number | null;
  /** When it made this answer, by the same clock. */
  issuedAt: number | null;
}

/** What ties an answer to the one request that it is for. */
export interface Request {
  state: string;
  nonce: string;
  verifier: string;
  needsFresh: boolean;
}

export const longestSubject = 255;

/** For a fault in what a provider publishes. */
export const unreadable = (cause: string): Refusal =>
  refusal('identityProviderUnreadable', { cause });

export const textOf = (value: unknown): string | null =>
  typeof value === 'string' && value.trim() ? value.trim() : null;

/** The libraries wrap the telling error, or the provider's own words, in a general one. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const said = error as { error?: unknown; error_description?: unknown };
  const words = [said.error, said.error_description].map(textOf).filter(Boolean).join(': ');
  const isWrapper = !('failure' in error) && error.cause instanceof Error;
  const text = words || (isWrapper ? causeOf(error.cause) : error.message);
  return text.replace(/[\p{Cc}\p{Cs}]/gu, ' ').slice(0, 300);
}
