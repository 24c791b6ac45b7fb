import type { Handler, JobKind } from '../core/index.ts';
import type { Exportable } from '../exports/index.ts';
import { unbuilt, type FactorExtensions } from '../factors/index.ts';

export const hardwareTokenFactor = unbuilt;
export const yubiKeyFactor = unbuilt;
export const tokenHandlers = (_: FactorExtensions): Handler[] => [];
export const tokenExports: Exportable[] = [];
export const tokenJobKinds: JobKind[] = [];
export function importTokenFile(): void {}
