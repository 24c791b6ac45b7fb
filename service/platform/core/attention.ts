import type { Permission } from '#contract/platform/core';
import type { ReadContext } from './context.ts';

/** One line of Needs attention. It shows while its count is above zero. */
export interface AttentionSource {
  /** The most pressing has the lowest. */
  position: number;
  kind: string;
  /** Of those who can do something about it. */
  permission: Permission;
  link: string;
  count(context: ReadContext): Promise<number>;
}
