import { refusal } from '#contract/platform/core';
import { insertUsers, newUserRow, subjectOf, type UserRow } from '#service/people/users';
import {
  countOf,
  isAmong,
  refreshStatistics,
  type Caller,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import { inventedPerson } from './invented-people.ts';

/** Small enough that a running service can write between two batches. */
const batchSize = 1000;
const batchSizeWithEverything = 250;

/** The numbers count up from 1, and go on from there when the command is run again. */
export interface SamplePerson {
  number: number;
  user: UserRow;
}

/** Gives some new sample people their share of one feature's things. */
export type Sampler = (context: WriteContext, people: SamplePerson[]) => Promise<void>;

function countUsers({ db }: ReadContext, isSample: 0 | 1): Promise<number> {
  return countOf(db.selectFrom('users').where('isSample', '=', isSample));
}

async function addPeople(
  context: WriteContext,
  firstNumber: number,
  count: number,
  samplers: Sampler[],
): Promise<void> {
  const people = Array.from({ length: count }, (_, index) => ({
    number: firstNumber + index,
    user: { ...newUserRow(inventedPerson(firstNumber + index), context.now), isSample: 1 },
  }));
  await insertUsers(
    context,
    people.map(({ user }) => ({ user, detail: { sample: true } })),
  );
  for (const sample of samplers) await sample(context, people);
}

async function addHistory(
  context: WriteContext,
  firstNumber: number,
  count: number,
  peopleCount: number,
): Promise<void> {
  const names = Array.from(
    { length: count },
    (_, index) => inventedPerson(1 + ((firstNumber + index) % peopleCount)).userName,
  );
  const people = await context.db
    .selectFrom('users')
    .select(['id', 'userName', 'userNameKey', 'firstName', 'lastName', 'isSample'])
    .where(isAmong(context, 'userNameKey', names))
    .execute();
  const byName = new Map(
    people
      .filter(({ isSample }) => isSample)
      .map((person) => [person.userNameKey, subjectOf(person)]),
  );
  names.forEach((name, index) => {
    const failure = (firstNumber + index) % 11 === 0 ? 'wrongAnswer' : undefined;
    context.audit({
      event: 'signIn',
      subject: byName.get(name),
      failure,
      detail: { factor: 'password', sample: true },
    });
  });
}

/** Adds invented people and sign-ins, each marked as a sample. `everything` runs the samplers too. */
export async function addSampleData(
  samplers: Sampler[],
  runtime: Runtime,
  caller: Caller,
  { users, audit, everything }: { users: number; audit: number; everything?: boolean | undefined },
): Promise<void> {
  const existing = await runtime.write(caller, 'sampleAdded', async (context) => {
    // The first owner is the one real person that every company has.
    if ((await countUsers(context, 0)) > 1) throw refusal('realPeopleExist');
    context.audit({ detail: { people: users, records: audit, everything } });
    return countUsers(context, 1);
  });

  const inBatches = async (
    total: number,
    size: number,
    add: (context: WriteContext, done: number, count: number) => Promise<void>,
  ): Promise<void> => {
    for (let done = 0; done < total; done += size) {
      await runtime.write(caller, 'sampleAdded', (context) =>
        add(context, done, Math.min(size, total - done)),
      );
    }
  };
  await inBatches(users, everything ? batchSizeWithEverything : batchSize, (context, done, count) =>
    addPeople(context, existing + done + 1, count, everything ? samplers : []),
  );
  await inBatches(audit, batchSize, (context, done, count) =>
    addHistory(context, done, count, Math.max(1, existing + users)),
  );
  if (users + audit >= batchSize) await refreshStatistics(runtime);
}
