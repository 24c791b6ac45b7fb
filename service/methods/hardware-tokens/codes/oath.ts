// HOTP (RFC 4226) and TOTP (RFC 6238). A TOTP code is the HOTP code of a time step.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { HOTP, Secret } from 'otpauth';
import type { TokenFacts } from '../token.ts';

export type Position = Pick<TokenFacts, 'counter' | 'drift'>;

/** Where the token stands after a right code, or why the code is refused. */
export type Match = Position | 'codeUsed' | 'wrongAnswer';

/** Presses that an HOTP token may be ahead, and steps that a TOTP token may be off. */
const reach = { oneCode: { hotp: 10, totp: 1 }, twoCodes: { hotp: 1000, totp: 1000 } };

/** A code from a neighbouring step is more often slow typing than drift, so it counts for a part. */
const driftPerStep = 0.2;

const hmac = (algorithm: string, key: Uint8Array, text: Uint8Array): Uint8Array =>
  createHmac(algorithm, key).update(text).digest();

function countersOf(
  { algorithm, digits }: TokenFacts,
  secretHex: string,
  codes: string[],
  [first, last]: [number, number],
): number[] {
  if (!codes.every((code) => code.length === digits && /^\d+$/.test(code))) return [];
  const key = { secret: Secret.fromHex(secretHex), algorithm: algorithm ?? undefined, hmac };
  const isAt = (counter: number, code: string): boolean => {
    const right = HOTP.generate({ ...key, digits: code.length, counter });
    return timingSafeEqual(Buffer.from(right), Buffer.from(code));
  };
  const found: number[] = [];
  for (let start = Math.max(0, first); start <= last; start += 1)
    if (codes.every((code, index) => isAt(start + index, code))) found.push(start);
  return found;
}

/** Two codes in a row are so much harder to guess that they are looked for much further off. */
export function matchOath(token: TokenFacts, secret: string, codes: string[], now: number): Match {
  const isResync = codes.length > 1;
  const { hotp, totp } = isResync ? reach.twoCodes : reach.oneCode;
  const { period, counter } = token;
  const stepAt = (drift: number): number => Math.floor((now / 1000 + drift) / (period ?? 1));

  const expected = stepAt(token.drift);
  const range: [number, number] = period
    ? [expected - totp, expected + totp]
    : [counter - reach.oneCode.hotp, counter + hotp];
  const found = countersOf(token, secret, codes, range);
  const start = found.find((candidate) => candidate >= counter);
  if (start === undefined) return found.length > 0 ? 'codeUsed' : 'wrongAnswer';

  const last = start + codes.length - 1;
  const drift = isResync
    ? (last - stepAt(0)) * (period ?? 0)
    : token.drift + Math.round((last - expected) * (period ?? 0) * driftPerStep);
  return { counter: last + 1, drift: period ? drift : 0 };
}
