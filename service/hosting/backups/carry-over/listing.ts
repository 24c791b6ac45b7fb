// What a restore says that it carried over.
import {
  carriedKind,
  mostNamesListed,
  type Carried,
  type CarriedKind,
} from '#contract/hosting/backups';
import { subjectOf } from '#service/people/users';
import { isAmong, storedName, type Database } from '#service/platform/core';
import { alike, type Merge, type Table } from './merge.ts';

interface Found {
  company_id: string;
  /** A person's id, or a thing's name. Null for what has neither. */
  id: string | null;
}

interface Tally {
  ids: Set<string | null>;
  isOfPeople: boolean;
  count?: number;
}

export class Listing {
  readonly #companies = new Map<string, Map<CarriedKind, Tally>>();

  #tally(companyId: string, kind: CarriedKind, isOfPeople: boolean): Tally {
    const kinds = this.#companies.get(companyId) ?? new Map<CarriedKind, Tally>();
    const tally = kinds.get(kind) ?? { ids: new Set(), isOfPeople };
    this.#companies.set(companyId, kinds.set(kind, tally));
    return tally;
  }

  addPeople(kind: CarriedKind, rows: Found[]): void {
    for (const row of rows) if (row.id) this.#tally(row.company_id, kind, true).ids.add(row.id);
  }

  addThings(kind: CarriedKind, rows: Found[]): void {
    for (const row of rows) this.#tally(row.company_id, kind, false).ids.add(row.id);
  }

  setCount(companyId: string, kind: CarriedKind, count: number): void {
    this.#tally(companyId, kind, false).count = count;
  }

  /** While the table is still as the backup had it. */
  async addChangesTo(merge: Merge, table: Table): Promise<void> {
    const { name, rule, foreignKeys, columns } = table;
    const person = foreignKeys
      .filter(({ parent }) => parent === 'users')
      .map(({ from }) => from[0])
      .sort()
      .at(-1);
    const id = person ?? (columns.includes('name') ? 'name' : 'null');
    for (const [kind, watched] of Object.entries(rule.listed ?? {})) {
      const differs = merge.isStillThere(
        table,
        `not (${alike(watched.map(storedName), 'later', name)})`,
      );
      // A row that has gone is a removal, and no use of a code.
      const hasGone = kind === 'codes' && watched.length > 0 ? 'false' : merge.wasRemoved(table);
      const rows = await merge.run<Found>(
        `select distinct company_id, ${id} as id from ${name} where ${differs} or (${hasGone})`,
      );
      if (person) this.addPeople(kind as CarriedKind, rows);
      else this.addThings(kind as CarriedKind, rows);
    }
  }

  async byCompany(database: Database): Promise<Map<string, Carried[]>> {
    const namesOf = async (ids: string[]): Promise<string[]> => {
      const people = database.installation
        .selectFrom('users')
        .select(['id', 'firstName', 'lastName', 'userName']);
      return (await people.where(isAmong(database, 'id', ids)).execute()).map(
        (user) => subjectOf(user).name,
      );
    };
    const listed = new Map<string, Carried[]>();
    for (const [companyId, kinds] of this.#companies) {
      const carried: Carried[] = [];
      for (const kind of carriedKind.options) {
        const tally = kinds.get(kind);
        if (!tally) continue;
        const ids = [...tally.ids].filter((id) => id !== null).slice(0, mostNamesListed);
        const names = tally.isOfPeople ? await namesOf(ids) : ids;
        carried.push({
          kind,
          count: tally.count ?? tally.ids.size,
          names: names.sort((a, b) => a.localeCompare(b)),
        });
      }
      listed.set(companyId, carried);
    }
    return listed;
  }
}
