import { withoutSpaces } from '#contract/sign-in/factors';
import type { ReadContext } from '#service/platform/core';
import type { TokenRow } from '../token.ts';
import { matchOath, type Match } from './oath.ts';
import { matchYubico } from './yubico.ts';

export type { Position } from './oath.ts';

/** Checks one code, or two in a row. The caller stores the position, in the same transaction. */
export function matchCodes({ keyring, now }: ReadContext, token: TokenRow, typed: string[]): Match {
  if (!token.sealedSecret) return 'wrongAnswer';
  const secret = keyring.open(token.sealedSecret, token.id);
  const codes = typed.map(withoutSpaces);
  return token.type === 'yubico'
    ? matchYubico(token, secret, codes.at(-1) ?? '')
    : matchOath(token, secret, codes, now);
}
