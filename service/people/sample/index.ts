import { refusal } from '#contract/platform/core';
import { insertUsers, newUserRow, subjectOf } from '#service/people/users';
import {
  countOf,
  isAmong,
  type Caller,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import { inventedPerson } from './invented-people.ts';

/** Small enough that a running service can write between two batches. */
const batchSize = 1000;

function countUsers({ db }: ReadContext, isSample: 0 | 1): Promise<number> {
  return countOf(db.selectFrom('users').where('isSample', '=', isSample));
}

async function addPeople(context: WriteContext, firstNumber: number, count: number): Promise<void> {
  const newcomers = Array.from({ length: count }, (_, index) => ({
    user: { ...newUserRow(inventedPerson(firstNumber + index), context.now), isSample: 1 },
    detail: { sample: true },
  }));
  await insertUsers(context, newcomers);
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

/** Adds invented people and sign-ins, each marked as a sample. */
export async function addSampleData(
  runtime: Runtime,
  caller: Caller,
  wanted: { users: number; audit: number },
): Promise<void> {
  const existing = await runtime.write(caller, 'sampleAdded', async (context) => {
    // The first owner is the one real person that every company has.
    if ((await countUsers(context, 0)) > 1) throw refusal('realPeopleExist');
    context.audit({ detail: { people: wanted.users, records: wanted.audit } });
    return countUsers(context, 1);
  });

  const inBatches = async (
    total: number,
    add: (context: WriteContext, done: number, count: number) => Promise<void>,
  ): Promise<void> => {
    for (let done = 0; done < total; done += batchSize) {
      await runtime.write(caller, 'sampleAdded', (context) =>
        add(context, done, Math.min(batchSize, total - done)),
      );
    }
  };
  await inBatches(wanted.users, (context, done, count) =>
    addPeople(context, existing + done + 1, count),
  );
  await inBatches(wanted.audit, (context, done, count) =>
    addHistory(context, done, count, Math.max(1, existing + wanted.users)),
  );
}
