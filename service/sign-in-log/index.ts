import type { Handler } from '../core/index.ts';
import type { Exportable } from '../exports/index.ts';

export const signInLogHandlers: Handler[] = [];
export const signInLogExports: Exportable[] = [];
