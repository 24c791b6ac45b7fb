import type { Handler, ReadContext } from '../core/index.ts';
import type { Exportable } from '../exports/index.ts';
import type { Factors } from '../factors/index.ts';
import { defaultRuling, type SignInPolicy } from '../sessions/index.ts';
import type { UserHook } from '../users/index.ts';

export const companyPolicy: SignInPolicy = () => Promise.resolve(defaultRuling);
export const policyHandlers = (_: Factors): Handler[] => [];
export const policyExports: Exportable[] = [];
export const leaveAllRules: UserHook = () => Promise.resolve();
export const countUnprotectedAdministrators = (
  _context: ReadContext,
  _factors: Factors,
): Promise<number> => Promise.resolve(0);
