import type { Handler } from '../core/index.ts';
import type { Exportable } from '../exports/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import type { UserHook } from '../users/index.ts';

export const applicationHandlers = (_: SignInRules): Handler[] => [];
export const applicationExports: Exportable[] = [];
export const leaveAllApplications: UserHook = () => Promise.resolve();
