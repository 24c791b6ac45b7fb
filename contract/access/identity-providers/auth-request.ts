// An authentication request takes a browser to a provider and back. It ends with a one-time
// code. The factor's answer is that code, a dot, and the verifier whose SHA-256 began it, as in PKCE.
import { id, line, z } from '#contract/platform/core';

export const authRequestMinutes = 10;

export const authRequestStart = z.strictObject({
  providerId: id,
  codeChallenge: z.base64url().length(43),
  /** Given by a console, which waits at `http://127.0.0.1:PORT/?code=…`. */
  returnPort: z.int().min(1024).max(65_535).optional(),
});

/** What a screen asks of main, or of a hosted page. */
export const providerRequest = z.strictObject({
  purpose: z.enum(['signIn', 'confirm', 'test']),
  providerId: id,
  companyHostName: line(253).optional(),
});

export type ProviderRequest = z.infer<typeof providerRequest>;

export const testResultSchema = z.object({
  /** Why the provider's answer could not be used. */
  fault: z.string().nullable(),
  subject: z.string().nullable(),
  address: z.string().nullable(),
  isVerified: z.boolean(),
  /** Whether it asked for credentials again, as the lock screen needs. */
  isFresh: z.boolean(),
  /** Whom this would sign in, or else the name of the error that it would end in. */
  account: z.string().nullable(),
  objection: z.string().nullable(),
});

export type TestResult = z.infer<typeof testResultSchema>;
