import { refusal } from '../../contract/core/index.ts';
import type { Caller, ReadContext, Runtime, WriteContext } from '../core/index.ts';
import { newUserRow, subjectOf } from '../users/index.ts';
import { inventedPerson } from './invented-people.ts';

/** Small enough that a running service gets its turn between two batches. */
const batchSize = 500;

async function countUsers({ db }: ReadContext, isSample: 0 | 1): Promise<number> {
  const query = db.selectFrom('users').select((from) => from.fn.countAll<number>().as('count'));
  return (await query.where('isSample', '=', isSample).executeTakeFirstOrThrow()).count;
}

async function addPeople(context: WriteContext, firstNumber: number, count: number): Promise<void> {
  const people = Array.from({ length: count }, (_, index) => ({
    ...newUserRow(inventedPerson(firstNumber + index), context.now),
    isSample: 1,
  }));
  await context.db.insertInto('users').values(people).execute();
  for (const person of people)
    context.audit({ event: 'userAdded', subject: subjectOf(person), detail: { sample: true } });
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
    .selectAll()
    .where('userNameKey', 'in', names)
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
