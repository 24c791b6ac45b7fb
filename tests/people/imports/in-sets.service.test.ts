import { expect, test } from 'vitest';
import { users, userStatus } from '#contract/people/users';
import { importFile } from '#tests/rigs/files.ts';
import { useService } from '#tests/rigs/service.ts';

const rig = useService();

const fileOf = (...rows) => ['User name,Last name,Email,Groups,Status', ...rows].join('\n');
const many = (row) => Array.from({ length: 600 }, (_, index) => row(index));

test('people who are updated together each get their own details, groups, status and records', async () => {
  const [company, other] = [await rig.newCompany(), await rig.newCompany()];
  const before = fileOf(...many((index) => `p${index},Old,p${index}@old.example,Day,`));
  for (const { call } of [company, other]) await importFile(call, before);
  const status = (index) => (index % 3 ? '' : 'Inactive');
  const after = many((at) => `p${at},Ibáñez${at}x,p${at}@new.example,Night,${status(at)}`);
  for (const dryRun of [true, false])
    expect(
      (await importFile(company.call, fileOf(...after), { dryRun })).report.counts,
    ).toMatchObject({ updated: 600, refused: 0 });

  const { rows } = await company.call(users.list, { search: 'ibanez300x' });
  expect(rows).toMatchObject([
    { userName: 'p300', email: 'p300@new.example', status: userStatus.inactive },
  ]);
  const records = await company.log({ subjectId: rows[0].uniqueUserId });
  expect(records.map(({ event }) => event).reverse()).toEqual([
    'userAdded',
    'userEdited',
    'userDeactivated',
    'groupJoined',
  ]);
  expect((await company.call(users.list, { search: 'old.example' })).total).toBe(0);
  expect((await other.call(users.list, { search: 'old.example' })).total).toBe(600);
  expect((await importFile(company.call, fileOf(...after))).report.counts.unchanged).toBe(600);
});

test('an address passes from one row to a later one, and not to an earlier one', async () => {
  const { call } = await rig.newCompany();
  await importFile(
    call,
    fileOf(...['a', 'b', 'c', 'd'].map((name) => `${name},,${name}@x.example,,`)),
  );
  const file = fileOf(
    'a,,new@x.example,,',
    'b,,a@x.example,,',
    'c,,d@x.example,,',
    'd,,newer@x.example,,',
  );
  const { examples } = (await importFile(call, file)).report;
  expect(examples.map(({ outcome }) => outcome)).toEqual([
    'updated',
    'updated',
    'refused',
    'updated',
  ]);
});
