import type { ErrorTable, EventTable } from './tables.ts';

export const signInErrors = {
  freshFactorNeeded: [403, 340],
  policyDenied: [403, 115],
  firstFactorNotAllowed: [403, 105],
  portalDisabled: [403, 120],
  stillWaiting: [409, 341],
  promptDenied: [403, 102],
  promptExpired: [410, 342],
  codeUsed: [403, 343],
  resendTooSoon: [429, 344],
  tooManyPrompts: [429, 344],
  tooManyGuesses: [429, 301],
  secretExpired: [403, 316],
  pinUnchanged: [422, 317],
  passkeySignInFailed: [401, 103],
} as const satisfies ErrorTable;

export const signInEvents = {
  promptSent: { type: 400, touches: ['phones'] },
} as const satisfies EventTable;
