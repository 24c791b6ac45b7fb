import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { groups } from '#contract/people/groups';
import { imports } from '#contract/people/imports';
import { roleIds, roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { jobs } from '#contract/platform/jobs';
import { sessions } from '#contract/sign-in/sessions';
import { download, finished, importFile, manyPeople, uploadFile } from '#tests/rigs/files.ts';
import { expectRefusal, failure, password, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();
const caseFile = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url));
const counts = (created, updated, unchanged, refused) => ({ created, updated, unchanged, refused });
const reasons = ({ report }) =>
  report.examples
    .filter(({ outcome }) => outcome === 'refused')
    .map(({ line, note }) => `${line} ${note}`);
const find = async (company, search) => (await company.call(users.list, { search })).rows[0];
const ownLayout =
  'User name,First name,Last name,Email,Mobile phone,Employee number,Department,Role,Status,Locked,Added';

test('a preview changes nothing and says what the run then does, and a second run changes nothing', async () => {
  const company = await rig.newCompany();
  await company.addPerson({ userName: 'POBRIEN', firstName: 'Patrick', department: 'Kept' });
  const [file, logBefore] = [caseFile('users-duo.csv'), await company.log({ outcome: 'success' })];

  const { report: preview } = await importFile(company.call, file, { dryRun: true });
  expect(preview).toMatchObject({
    counts: counts(1, 1, 0, 0),
    newGroups: ['Nurses', 'ICU, Night'],
  });
  expect(preview.examples[1].note).toMatch(
    /First name: Patrick → Pat .* Becomes inactive · Joins Nurses/,
  );
  expect((await company.log()).slice(1)).toEqual(logBefore);
  expect((await company.call(groups.list)).total).toBe(0);

  expect((await importFile(company.call, file)).report).toEqual(preview);
  expect(await find(company, 'pobrien')).toMatchObject({
    userName: 'POBRIEN',
    firstName: 'Pat',
    department: 'Kept',
    status: 0,
  });
  expect((await find(company, 'zokafor')).mobile).toBe('+13125550142');
  expect((await company.call(groups.list)).rows).toMatchObject([
    { members: 1 },
    { groupName: 'Nurses', members: 2 },
  ]);

  expect((await importFile(company.call, file)).report.counts).toEqual(counts(0, 0, 2, 0));
  expect((await company.log()).slice(0, 4).map(({ event }) => event)).toEqual([
    'importEnded',
    'importStarted',
    'fileUploaded',
    'importEnded',
  ]);
});

test('refused rows come back with line and reason, and that file imports once it is mended', async () => {
  const company = await rig.newCompany();
  const { report } = await importFile(company.call, caseFile('users-excel-1252.csv'));
  const refused = (await download(company.call, report.refusedFile)).toString();
  expect(refused.split('\r\n')).toEqual([
    '\ufeffLine,Reason,User Name,First name,LAST NAME,E-mail',
    '6,Email: Enter an address such as name@hospital.org.,rpatel,Riya,Patel,not an address',
    '7,The user name jmuller is on line 4 already.,jmuller,Jo,Muller,jo@hospital.example',
    '',
  ]);
  const mended = refused
    .replace('not an address', 'riya@hospital.example')
    .replace(',jmuller,', ',jomuller,');
  expect((await importFile(company.call, mended)).report.counts).toEqual(counts(2, 0, 0, 0));
});

test('a password column is in no answer, log or refused file, and the upload is encrypted and then dropped', async () => {
  const company = await rig.newCompany();
  const fileId = await uploadFile(
    company.call,
    `${caseFile('users-entra-bulk.csv')}Bad,has space,NotKept-3,No,A,B\n`,
  );
  const parts = () =>
    rig.runtime.installation
      .selectFrom('fileParts')
      .selectAll()
      .where('fileId', '=', fileId)
      .execute();
  expect((await parts()).map(({ sealed }) => sealed.includes('NotKept'))).toEqual([false]);
  await expectRefusal(company.call(jobs.download, { fileId }), 'fileNotFound');

  const found = await company.call(imports.inspect, { fileId });
  expect(found).toMatchObject({
    layout: 'entraBulk',
    droppedColumns: [expect.stringContaining('password')],
  });
  const job = await finished(company.call, await company.call(imports.start, { fileId }));
  const refused = (await download(company.call, job.report.refusedFile)).toString();
  expect(JSON.stringify([found, job, refused, await company.log()])).not.toContain('NotKept');
  expect(await parts()).toEqual([]);
  expect((await find(company, 'mchen')).email).toBe('mchen@hospital.example');
});

test('a layout that is not known is asked about, and imports by the mapping that is given', async () => {
  const company = await rig.newCompany();
  const file = 'Kürzel;Wer;Station\nzo;Okafor, Zoë;ICU\n';
  for (const mapping of [undefined, ['userName', 'userName', null]])
    await expectRefusal(importFile(company.call, file, { mapping }), 'mappingNeeded');
  await importFile(company.call, file, { mapping: ['userName', 'fullName', 'department'] });
  expect(await find(company, 'okafor')).toMatchObject({
    userName: 'zo',
    firstName: 'Zoë',
    department: 'ICU',
  });
});

test('each bad row is refused with its cause, and the others go in', async () => {
  const company = await rig.newCompany();
  await company.addPerson({ userName: 'taken', aliases: ['nick'] });
  const job = await importFile(
    company.call,
    `username,realname,email,phone1,alias1,status
good,,a@harbour.example,,,
b,B,A@harbour.example,,,
c,C,owner@harbour.example,,,
nick,D,,,,
e,E,,12,,
f,F,,,good,
g,G,,,,bypass
h,Bad\u0007bell,,,,`,
  );
  expect(reasons(job)).toEqual([
    '3 The address A@harbour.example is on line 2 already.',
    '4 Someone already has the address owner@harbour.example.',
    '5 Someone already has the user name nick.',
    expect.stringMatching(/^6 Mobile phone: Enter a full phone number/),
    '7 The user name good is on line 2 already.',
    expect.stringMatching(/^8 .*bypass/),
    expect.stringMatching(/^9 First name: .*invisible/),
  ]);
  expect(await find(company, 'good')).toMatchObject({ fullName: 'good', firstName: '' });
});

test('a file that breaks off deep inside changes nothing', async () => {
  const company = await rig.newCompany();
  const job = await importFile(company.call, `${manyPeople(2500)}\nlast,"never closed`);
  expect(job.failure).toMatchObject({
    error: 'fileUnreadable',
    message: expect.stringContaining('2502'),
  });
  expect((await company.call(users.counts)).all).toBe(1);
  expect((await company.log())[0]).toMatchObject({
    event: 'importEnded',
    reason: 'fileUnreadable',
  });
});

test('updates and newcomers that are mixed, over several runs of rows, are each done once', async () => {
  const company = await rig.newCompany();
  await importFile(company.call, manyPeople(120));
  const job = await importFile(company.call, manyPeople(1300).replaceAll(',Ana,', ',Eva,'));
  expect(job).toMatchObject({
    done: 1300,
    total: 1300,
    report: { counts: counts(1180, 120, 0, 0) },
  });
  expect((await company.call(users.list, { search: 'eva' })).total).toBe(1300);
});

describe('an import is bound by the same rules as the form', () => {
  test('it changes no account above the importer, and grants no role that they lack', async () => {
    const company = await rig.newCompany();
    const file = `${ownLayout}\nowner,Grace,Okoro,thief@example.org,,,,Owner,Active,,\nnew,A,B,,,,,Administrator,Active,,\nodd,A,B,,,,,Wizard,Active,,`;
    expect(reasons(await importFile(await company.as(roleIds.userManager), file))).toEqual([
      expect.stringMatching(/^2 Grace Okoro holds permissions that you lack/),
      expect.stringMatching(/^3 You cannot give the role Administrator/),
      '4 There is no role named Wizard.',
    ]);
    expect(await company.log({ outcome: 'failure' })).toMatchObject([
      { reason: 'roleAboveYours' },
      { reason: 'accountAboveYours', subjectId: company.ownerId },
    ]);
  });

  test('a row that would remove the last owner is not applied in part', async () => {
    const company = await rig.newCompany();
    for (const dryRun of [true, false]) {
      const job = await importFile(
        company.call,
        'username,realname,status\nowner,New Name,disabled',
        { dryRun },
      );
      expect(reasons(job)).toEqual([expect.stringContaining('only active owner')]);
    }
    expect(await find(company, 'owner')).toMatchObject({ fullName: 'Grace Okoro', status: 1 });
    expect(await company.log({ event: 'userEdited', outcome: 'success' })).toEqual([]);
  });

  test('groups and status need their own permissions', async () => {
    const company = await rig.newCompany();
    await company.addPerson({ userName: 'old' });
    const { roleId } = await company.call(roles.add, {
      roleName: 'Feed',
      permissions: ['users.import'],
    });
    const job = await importFile(
      await company.as(roleId),
      'username,group1,status\nnew,ICU,\nold,,disabled',
    );
    expect(reasons(job)).toEqual([
      '2 Your role cannot change who is in a group.',
      '3 Your role cannot activate or deactivate people.',
    ]);
  });

  test('deactivating ends sessions, and a deleted namesake is left alone', async () => {
    const company = await rig.newCompany();
    await company.addPerson({ userName: 'leaver', secrets: { password } });
    await company.call(users.delete, selected(await company.addPerson({ userName: 'gone' })));
    const session = await company.session('leaver');
    const job = await importFile(company.call, 'username,status\nleaver,disabled\ngone,active');
    expect(job.report.counts).toEqual(counts(1, 1, 0, 0));
    await expectRefusal(session(sessions.operator), 'unauthorized');
    expect((await company.call(users.counts)).deleted).toBe(1);
  });
});

test("an upload is refused past 100 MB at its first part, out of order, unfinished, or as someone else's", async () => {
  const company = await rig.newCompany();
  const part = { fileName: 'a.csv', size: 8, content: btoa('user') };
  expect(
    (await failure(company.call(imports.upload, { ...part, size: 100 * 2 ** 20 + 1 }))).message,
  ).toContain('100 MB');
  const { fileId } = await company.call(imports.upload, part);
  await expectRefusal(company.call(imports.upload, { ...part, fileId }), 'invalidInput');
  await expectRefusal(
    company.call(imports.upload, { ...part, fileId, start: 4, content: btoa('names') }),
    'invalidInput',
  );
  await expectRefusal(company.call(imports.start, { fileId }), 'uploadIncomplete');
  await expectRefusal(
    (await company.as(roleIds.owner))(imports.inspect, { fileId }),
    'fileNotFound',
  );
});
