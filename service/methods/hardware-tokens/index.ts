import type { Handler } from '#service/platform/core';
import type { FactorExtensions } from '#service/sign-in/factors';
import { assignmentHandlers } from './assignment.ts';
import { importHandlers } from './import.ts';
import { listHandlers } from './list.ts';
import { stockHandlers } from './stock.ts';

export { hardwareTokenFactor, yubiKeyFactor } from './factor.ts';
export { importTokenFile, tokenJobKinds } from './import.ts';
export { stockedMakes, tokenExports } from './list.ts';

export const tokenHandlers = (extensions: FactorExtensions): Handler[] => [
  ...listHandlers,
  ...stockHandlers,
  ...assignmentHandlers(extensions),
  ...importHandlers,
];
