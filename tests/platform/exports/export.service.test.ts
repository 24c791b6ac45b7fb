import { parse } from 'csv-parse/sync';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { allOperations } from '#contract';
import { audit } from '#contract/people/audit';
import { groups } from '#contract/people/groups';
import { roleIds, roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { tableExports } from '#contract/platform/exports';
import { addApplication } from '#tests/access/applications/rig.ts';
import { exportFile, importFile, manyPeople } from '#tests/rigs/files.ts';
import { expectRefusal, selected, useService } from '#tests/rigs/service.ts';
import { connect } from '#tests/sync/directories/rig.ts';
import { startGraph } from '#tests/sync/directories/stand-ins.ts';

const rig = useService();
const rowsOf = (file) => parse(file, { bom: true, columns: true });

async function withAwkwardPeople() {
  const company = await rig.newCompany();
  const formula = await company.addPerson({
    userName: '@home',
    firstName: '=SUM(A1)',
    lastName: "'-Smith",
    mobile: '+13125550142',
    employeeNumber: '00123',
    department: 'ICU; "Night", West',
    aliases: ['one', 'two'],
    roleId: roleIds.helpDesk,
  });
  await company.deactivate(
    await company.addPerson({ userName: 'no@address.example', lastName: '' }),
  );
  for (const groupName of ['+Plus', 'A; B'])
    await company.call(groups.add, { groupName, ...selected(formula) });
  return company;
}

test('a cell that starts like a formula stays text, in both formats', async () => {
  const company = await withAwkwardPeople();
  const filter = { search: 'home' };
  expect(rowsOf(await exportFile(company.call, users.list, 'csv', filter))).toMatchObject([
    {
      'User name': "'@home",
      'First name': "'=SUM(A1)",
      'Mobile phone': "'+13125550142",
      'Group 1': "'+Plus",
    },
  ]);

  const sheets = await readWorkbook(await exportFile(company.call, users.list, 'xlsx', filter));
  expect(sheets.map(({ sheet }) => sheet)).toEqual(['data']);
  expect(sheets[0].data[1][1]).toBe('=SUM(A1)');
});

test.for(['csv', 'xlsx'])(
  'users exported as %s import again unchanged, and rebuild the same people elsewhere',
  async (format) => {
    const [company, elsewhere] = [await withAwkwardPeople(), await rig.newCompany()];
    const file = await exportFile(company.call, users.list, format);
    expect((await importFile(company.call, file)).report.counts).toEqual({
      created: 0,
      updated: 0,
      unchanged: 3,
      refused: 0,
    });

    await importFile(elsewhere.call, file);
    const people = async ({ call }) => rowsOf(await exportFile(call, users.list, 'csv'));
    // A newcomer with no address of their own gets their user name, where that is one.
    const expected = (await people(company)).map((row) =>
      row['User name'] === 'no@address.example' ? { ...row, Email: row['User name'] } : row,
    );
    expect(await people(elsewhere)).toEqual(expected);
  },
);

test('an export follows the filter and the order, ignores the page, and holds every row', async () => {
  const company = await rig.newCompany();
  await importFile(company.call, manyPeople(5000));
  const filter = { search: 'person', sort: 'userName', descending: true, page: 3 };
  const names = rowsOf(await exportFile(company.call, users.list, 'csv', filter)).map(
    (row) => row['User name'],
  );
  expect(names).toEqual(
    Array.from({ length: 5000 }, (_, index) => `person${index}`)
      .sort()
      .reverse(),
  );
  expect((await company.log())[0]).toMatchObject({
    event: 'tableExported',
    detail: { table: 'users', filter: 'search=person' },
  });

  const records = rowsOf(await exportFile(company.call, audit.list, 'csv', { event: 'userAdded' }));
  expect(new Set(records.map(({ Record }) => Record)).size).toBe(5001);
  await expectRefusal(
    exportFile(company.call, users.list, 'csv', { search: 'nobody' }),
    'nothingToExport',
  );
});

test('every list that has pages or a total can be exported', async () => {
  // Some lists are the operator's alone.
  const company = await rig.newCompany({ runsInstallation: true });
  await company.newStation();
  const uniqueUserId = company.ownerId;
  const { groupId } = await company.call(groups.add, {
    groupName: 'All',
    uniqueUserIdList: [uniqueUserId],
  });
  const { applicationId } = await addApplication(rig, company);
  const { connection, secret } = await startGraph([
    { id: '1', userPrincipalName: 'ana@harbour.example' },
  ]);
  const { directoryId, sync } = await connect(company, connection, secret);
  await sync();
  const filters = {
    'directories.runs': { directoryId },
    'directories.workstations': { directoryId },
    'scim.sent': { applicationId },
    'applications.assignments': { applicationId },
    'groups.members': { groupId },
    'audit.history': { uniqueUserId },
  };
  // The queue of an enrolment line is one desk's view of the roster, which can be exported.
  const lists = allOperations.filter(
    ({ name, access, output: { shape } }) =>
      name !== 'line.queue' && access.permission && shape?.rows && (shape.total ?? shape.next),
  );
  expect(lists.length).toBeGreaterThan(8);
  for (const list of lists) {
    const { rows } = await company.call(list, {
      ...filters[list.name],
      ...(list.input.shape.pageSize && { pageSize: 100 }),
    });
    const exporting = exportFile(company.call, list, 'csv', filters[list.name]);
    const exported = rows.length > 0 ? rowsOf(await exporting) : [];
    if (rows.length === 0) await expectRefusal(exporting, 'nothingToExport');
    // The log has gained the record of this very export.
    expect([list.name, exported.length]).toEqual([
      list.name,
      rows.length + Number(list === audit.list),
    ]);
  }
});

test("an export needs the list's own permission too, and a filter that the list takes", async () => {
  const company = await rig.newCompany();
  const start = (call, input) => call(tableExports.start, { format: 'csv', ...input });
  const { roleId } = await company.call(roles.add, {
    roleName: 'Exporter',
    permissions: ['reports.export'],
  });
  await expectRefusal(start(await company.as(roleId), { list: audit.list.name }), 'forbidden');
  await expectRefusal(start(company.call, { list: 'secrets' }), 'invalidInput');
  await expectRefusal(
    start(company.call, { list: users.list.name, filter: { state: 'odd' } }),
    'invalidInput',
  );
});
