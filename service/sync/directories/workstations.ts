import { randomUUID } from 'node:crypto';
import { searchWords } from '#contract/platform/core';
import type { Workstation } from '#contract/sync/directories';
import {
  insertMany,
  searchText,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Computer } from './connectors/index.ts';

interface WorkstationRow {
  id: string;
  directoryId: string;
  externalId: string;
  name: string;
  dnsName: string | null;
  system: string | null;
  isActive: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    workstations: WorkstationRow;
  }
}

const rowsOf = ({ db }: ReadContext, directoryId: string): Promise<WorkstationRow[]> =>
  db.selectFrom('workstations').selectAll().where('directoryId', '=', directoryId).execute();

/** One that has gone is kept, as inactive. */
export async function syncWorkstations(
  context: WriteContext,
  directoryId: string,
  computers: Computer[],
  isComplete: boolean,
): Promise<void> {
  const wanted = new Map(
    computers.map(({ isEnabled, ...computer }) => [
      computer.externalId,
      { ...computer, isActive: Number(isEnabled) },
    ]),
  );
  for (const row of await rowsOf(context, directoryId)) {
    const columns = wanted.get(row.externalId) ?? (isComplete ? { isActive: 0 } : {});
    wanted.delete(row.externalId);
    if (JSON.stringify({ ...row, ...columns }) !== JSON.stringify(row))
      await context.db.updateTable('workstations').set(columns).where('id', '=', row.id).execute();
  }
  await insertMany(
    context,
    'workstations',
    [...wanted.values()].map((computer) => ({ id: randomUUID(), directoryId, ...computer })),
  );
}

export async function listWorkstations(
  context: ReadContext,
  directoryId: string,
  search: string,
): Promise<Workstation[]> {
  const words = searchWords(search);
  return (await rowsOf(context, directoryId))
    .filter(({ name, dnsName, system }) =>
      words.every((word) => searchText([name, dnsName, system]).includes(word)),
    )
    .sort((first, second) => first.name.localeCompare(second.name))
    .map((row) => ({ ...row, workstationId: row.id, isActive: row.isActive === 1 }));
}
