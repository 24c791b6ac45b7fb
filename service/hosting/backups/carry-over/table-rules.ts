// For each table: what a restore takes from the backup, and what from the database that it replaces.
// A restore takes back what was added or edited. It never gives back what was taken away.
import type { CarriedKind } from '#contract/hosting/backups';
import type { CompanyTables, InstallationTables } from '#service/platform/core';

type Tables = CompanyTables & InstallationTables;

export interface TableRule<Column extends string = string> {
  /**
   * - `backup`: its rows.
   * - `later`: those of the replaced database. A connection comes whole in this way, since a secret
   *   belongs with the address that it is sent to.
   * - `either`: the rows of both, for a table that is only ever added to.
   * - `both`: only the rows that both have.
   * - `none`: it is emptied, or is no part of a backup. Nobody stays signed in, or half-way to
   *   anything, and no mailed link that was used works again.
   * - `counted`: it is no part of a backup, since triggers fill it as the other tables are loaded.
   */
  rows: 'counted' | 'backup' | 'later' | 'either' | 'both' | 'none';
  /** In a row that both have, these are as they later were. */
  laterColumns?: Column[];
  /** A row of the backup that has gone, or differs in one of these, is listed under that kind. */
  listed?: Partial<Record<CarriedKind, Column[]>>;
  /** It is evidence, so a person who was added later and has a row here is kept. */
  keepsPeople?: true;
}

/** A rule that says only where the rows come from can be written as that word. */
export type TableRules = {
  [Table in keyof Tables]: TableRule['rows'] | TableRule<keyof Tables[Table] & string>;
};

export const rulesIn = (rules: TableRules): [table: string, rule: TableRule][] =>
  Object.entries(rules).map(([name, rule]) => [
    name,
    typeof rule === 'string' ? { rows: rule } : rule,
  ]);
