// For a scheduled task that has much to read or to do. It reads with no lock, and writes in short steps.
import { sql } from 'kysely';
import type { TaskRun, TaskSteps, WriteContext } from '../context.ts';
import { isAmong } from '../database/queries.ts';
import type { CompanyTables } from '../database/tables.ts';
import { asTimeAllows, inSets } from './steps.ts';

export const inSteps = (steps: TaskSteps) => (): Promise<TaskSteps> => Promise.resolve(steps);

export async function eachInSteps<Item>(
  step: (work: (context: WriteContext) => Promise<object>) => Promise<void>,
  items: Item[],
  work: (context: WriteContext, item: Item) => Promise<unknown>,
): Promise<void> {
  for (let done = 0; done < items.length;)
    await step(async (context) => {
      for (const item of asTimeAllows(items.slice(done, done + 500))) {
        await work(context, item);
        done += 1;
      }
      return { done, total: items.length };
    });
}

/** Deletes the rows whose time lies further back than `keptMs`. */
export async function dropOlder<Table extends keyof CompanyTables>(
  { read, step }: TaskRun,
  table: Table,
  column: keyof CompanyTables[Table] & string,
  keptMs = 0,
): Promise<void> {
  const { db, engine, now } = read();
  const place = engine === 'sqlite' ? 'rowid' : 'ctid';
  const isOld = sql<boolean>`${sql.ref(column)} < ${now - keptMs}`;
  const name: keyof CompanyTables = table;
  const old = db.selectFrom(name).select(sql.ref<string>(place).as('place')).where(isOld);
  const places = (await old.execute()).map((row) => row.place);
  await inSets(places, (some) =>
    step((context) =>
      context.db
        .deleteFrom(name)
        .where(isAmong(context, place, some))
        .where(isOld)
        .execute(),
    ),
  );
}
