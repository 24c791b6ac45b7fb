import { randomUUID } from 'node:crypto';
import { searchWords } from '#contract/platform/core';
import type { Workstation } from '#contract/sync/directories';
import {
  eachInSteps,
  insertMany,
  inSets,
  searchText,
  type ReadContext,
  type RunningJob,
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

/** One that has gone is kept, as inactive. Only a directory's one running sync writes its computers. */
export async function syncWorkstations(
  job: Pick<RunningJob<unknown, never>, 'read' | 'step'>,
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
  const changed = (await rowsOf(job.read(), directoryId)).flatMap((row) => {
    const columns = wanted.get(row.externalId) ?? (isComplete ? { isActive: 0 } : {});
    wanted.delete(row.externalId);
    return JSON.stringify({ ...row, ...columns }) === JSON.stringify(row) ? [] : { row, columns };
  });
  await eachInSteps(
    (work) => job.step(async (context) => work(context).then(() => ({}))),
    changed,
    ({ db }, { row, columns }) =>
      db.updateTable('workstations').set(columns).where('id', '=', row.id).execute(),
  );
  await inSets([...wanted.values()], (some) =>
    job.step(async (context) => {
      const rows = some.map((computer) => ({ id: randomUUID(), directoryId, ...computer }));
      await insertMany(context, 'workstations', rows);
      return {};
    }),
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
