import { rowOutcomes } from '#contract/people/imports';
import { z } from '#contract/platform/core';

export const tokenType = z.enum(['totp', 'hotp', 'yubico']);

export type TokenType = z.infer<typeof tokenType>;

export const tokenAlgorithm = z.enum(['SHA1', 'SHA256', 'SHA512']);

export const secretEncoding = z.enum(['hex', 'base32']);

export type SecretEncoding = z.infer<typeof secretEncoding>;

export const tokenState = z.enum(['available', 'assigned', 'lost']);

/** A Yubico OTP is the key's public id, and then this many letters that change. */
export const yubicoCodeLength = 32;

export const tokenSchema = z.object({
  tokenId: z.string(),
  serial: z.string(),
  type: tokenType,
  digits: z.int().nullable(),
  /** Seconds that a TOTP code lasts. */
  period: z.int().nullable(),
  /** Seconds that a TOTP token's clock runs ahead. */
  drift: z.int(),
  publicId: z.string().nullable(),
  manufacturer: z.string().nullable(),
  model: z.string().nullable(),
  state: tokenState,
  /** An assigned token signs nobody in until it has shown a live code. */
  isActive: z.boolean(),
  /** For a lost token, who had it last. */
  holder: z
    .object({ uniqueUserId: z.string(), fullName: z.string(), userName: z.string() })
    .nullable(),
  lastUsedAt: z.string().nullable(),
  addedAt: z.string(),
});

export type Token = z.infer<typeof tokenSchema>;

/** What a person says of a file's tokens. What the file itself says comes first, the encoding apart. */
export const fileHints = z.strictObject({
  type: tokenType.optional(),
  encoding: secretEncoding.optional(),
  digits: z.int().min(6).max(8).optional(),
  algorithm: tokenAlgorithm.optional(),
  /** Of an encrypted PSKC file: its password, or its pre-shared key in hex. */
  password: z.string().max(1024).optional(),
});

export type FileHints = z.infer<typeof fileHints>;

/** A good row, as it was understood. */
export interface ImportedToken {
  serial: string;
  type: TokenType;
  digits: number | null;
  period: number | null;
  counter: number | null;
}

export const tokenImportReport = z.object({
  counts: z.record(z.enum(rowOutcomes), z.int()),
  /** The first rows of each outcome. */
  examples: z.array(
    z.object({
      line: z.int(),
      outcome: z.enum(rowOutcomes),
      serial: z.string(),
      token: tokenSchema.pick({ type: true, digits: true, period: true }).nullable(),
      note: z.string(),
    }),
  ),
});

export type TokenImportReport = z.infer<typeof tokenImportReport>;
