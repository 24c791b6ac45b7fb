import type { Permission, z } from '#contract/platform/core';
import type { Stage } from './state.ts';

/** An operation that main carries out itself. It has no route. */
export interface DesktopDeclaration {
  input: z.ZodType;
  output: z.ZodType;
  stages: readonly Stage['name'][] | 'any';
  permission?: Permission;
  demoOnly?: true;
}

export type DesktopOperation = DesktopDeclaration & { name: string };
