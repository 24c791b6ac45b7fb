import {
  inOrder,
  paths,
  tableOf,
  type Permission,
  type PlanFeature,
} from '#contract/platform/core';

export const menuSections = {
  people: 101,
  desk: 102,
  company: 103,
  access: 104,
  reports: 105,
  epcs: 106,
  connections: 107,
  customers: 150,
};

export interface MenuEntry {
  name: MenuName;
  id: number;
  /** Null for the top level. */
  section: keyof typeof menuSections | null;
  path: string;
  help: string;
  permission?: Permission;
  /** Administrators reach these from their user menu, and keep the side menu for their work. */
  isForEndUsers?: true;
  /** Shown only while this is true of the operator. */
  needs?: 'enableFaceVerify' | 'isPrescriber' | 'plan';
  /** Its page says so where the company's plan lacks this. */
  planFeature?: PlanFeature;
}

const declared = tableOf('menu');
const help = tableOf('help');

export type MenuName = keyof typeof declared;

export const menuEntry = (name: MenuName): MenuEntry => ({
  ...declared[name],
  name,
  path: paths[name],
  help: help[name],
});

/** The side menu, in order. A person lands on the first entry that their role allows. */
export function menuFor(
  held: readonly string[],
  facts: Partial<Record<NonNullable<MenuEntry['needs']>, unknown>> = {},
): MenuEntry[] {
  return inOrder(declared)
    .map(menuEntry)
    .filter(({ permission }) => !permission || held.includes(permission))
    .filter(({ isForEndUsers }) => !isForEndUsers || held.length === 0)
    .filter(({ needs }) => !needs || facts[needs]);
}
