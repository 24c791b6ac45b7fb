import type { Permission } from '#contract/platform/core';
import { builtInRoles, roleIds } from './built-in.ts';

/** What a person can hold beside their one role. Only EPCS gives these. */
export const dutyPermissions = {
  enroller: builtInRoles[roleIds.epcsEnroller],
  approver: ['users.view', 'epcs.view', 'epcs.suspend', 'epcs.approve'],
  prescriber: [],
} satisfies Record<string, readonly Permission[]>;

export type Duty = keyof typeof dutyPermissions;
