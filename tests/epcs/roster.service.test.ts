import { expect, test } from 'vitest';
import { epcs } from '#contract/epcs';
import { lockStatus, users } from '#contract/people/users';
import { exportFile } from '#tests/rigs/files.ts';
import { day, expectRefusal, failure, selected, useService } from '#tests/rigs/service.ts';
import {
  facility,
  idOf,
  importRoster,
  newHospital,
  newNumbers,
  newSite,
  sharedHospital,
} from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);

const notesOf = ({ report }) => report.examples.map(({ outcome, note }) => `${outcome}: ${note}`);

test('the board counts each state, and finds people by name or number', async () => {
  const { call, addPrescriber, addEnrolled, addActive, proof, begin } = await hospital();
  await addPrescriber();
  await proof(await addPrescriber());
  await addEnrolled();
  await begin([await addEnrolled()]);
  const [active, blocked] = [await addActive(), await addPrescriber({ registrations: [] })];

  expect(await call(epcs.roster, { state: 'blocked' })).toMatchObject({
    rows: [{ ...idOf(blocked), blockers: ['noRegistration'] }],
    counts: { notStarted: 1, proofed: 1, enrolled: 1, awaitingApproval: 1, active: 1, blocked: 1 },
  });
  for (const search of [active.npi, active.deaNumber.toLowerCase(), active.userName])
    expect((await call(epcs.roster, { search })).rows).toMatchObject([idOf(active)]);
  expect((await active.call(epcs.own)).prescriber).toMatchObject({ state: 'active' });
  expect(
    (await call(epcs.checkEmrIds, { emrIds: [active.emrId.toLowerCase(), 'X'] })).rows,
  ).toMatchObject([idOf(active), { emrId: 'X', uniqueUserId: null }]);
  expect((await call(epcs.emrIds)).rows).toHaveLength(6);
});

test('the board follows every change to a record, an account and the day', async () => {
  const site = await newHospital(rig);
  const { call } = site.company;
  const [active, waiting] = [await site.addActive(), await site.addPrescriber()];
  async function expectBoard(states) {
    const { rows, counts } = await call(epcs.roster);
    expect(rows.map(({ state }) => state).sort()).toEqual(states);
    expect(
      Object.entries(counts)
        .flatMap(([state, count]) => Array(count).fill(state))
        .sort(),
    ).toEqual(states);
  }
  const found = async (search) => (await call(epcs.roster, { search })).total;
  await expectBoard(['active', 'notStarted']);

  await call(users.setLock, { ...selected(active), status: lockStatus.lock, reason: 'Inquiry' });
  await expectBoard(['blocked', 'notStarted']);
  await call(users.setLock, { ...selected(active), status: lockStatus.unlock });
  await expectBoard(['active', 'notStarted']);

  expect(await found('quill')).toBe(0);
  await call(users.edit, { ...idOf(waiting), lastName: 'Quill' });
  expect(await found('quill')).toBe(1);
  await site.company.deactivate(waiting);
  await expectBoard(['active', 'blocked']);
  await site.call(epcs.removePrescriber, idOf(waiting));
  await expectBoard(['active']);

  const { now } = rig.clock;
  rig.clock.now = Date.parse(active.registrations[0].expiry) + 2 * day;
  await expectBoard(['blocked']).finally(() => (rig.clock.now = now));
});

test('a wrong check digit is refused beside its field, and an odd letter only warns', async () => {
  const doctor = await (await hospital()).addPrescriber();
  const wrong = { npi: '1234567890', registrations: [{ deaNumber: 'AB1234567' }] };
  expect(Object.keys((await failure(doctor.edit(wrong))).fields)).toEqual([
    'npi',
    'registrations.0.deaNumber',
  ]);
  expect(await doctor.edit({ registrations: [{ deaNumber: 'ab1234563' }] })).toMatchObject({
    blockers: ['registrationIncomplete'],
    warnings: ['The second letter of AB1234563 is not the surname’s initial.'],
  });
});

test("no two people share a number, and a facility's needs a suffix", async () => {
  const { addPrescriber, expectLogged } = await hospital();
  const [first, second] = [await addPrescriber(), await addPrescriber()];
  for (const taken of [
    { npi: first.npi },
    { emrId: first.emrId.toLowerCase() },
    { registrations: first.registrations },
    { registrations: [...second.registrations, ...second.registrations] },
  ])
    await expectLogged(() => second.edit(taken), 'prescriberDuplicate');

  const under = (suffix) => ({ registrations: [{ deaNumber: facility.deaNumber, suffix }] });
  await expectRefusal(first.edit(under()), 'suffixNeeded');
  await first.edit(under('a1'));
  await expectRefusal(second.edit(under('A1')), 'prescriberDuplicate');
  expect((await second.edit(under('A2'))).registrations).toMatchObject([{ suffix: 'A2' }]);
});

test("a deleted person's numbers are free, and they are not restored while another has them", async () => {
  const { addPrescriber, call } = await hospital();
  const leaver = await addPrescriber();
  await call(users.delete, selected(leaver));
  await expectRefusal(leaver.edit(), 'userDeleted');
  const successor = await addPrescriber({ emrId: leaver.emrId });
  await expectRefusal(call(users.restore, selected(leaver)), 'prescriberDuplicate');
  await successor.edit({ emrId: null });
  expect(await call(users.restore, selected(leaver))).toEqual({ changed: 1 });
});

test('once proofed, a record can be neither removed nor edited by its subject', async () => {
  const { addPrescriber, addMember, call, proof, read, expectLogged } = await hospital();
  const [unseen, doctor] = [
    await addPrescriber(),
    await addPrescriber({}, await addMember({ roleId: 2 })),
  ];
  await call(epcs.removePrescriber, idOf(unseen));
  expect(await read(unseen)).toBeNull();
  await proof(doctor);
  await expectLogged(() => call(epcs.removePrescriber, idOf(doctor)), 'prescriberHasRecords');
  await expectLogged(() => doctor.edit({ emrId: 'Mine' }, doctor.call), 'ownEpcsRecord');
});

test('an import is previewed, refuses each bad row with its reason, and changes nothing twice', async () => {
  const { company, call, read, log } = await newSite(rig);
  const doctor = await company.addPerson({ userName: 'zokafor' });
  await company.addPerson({ userName: 'other' });
  const { deaNumber } = newNumbers();
  const file = [
    'Username,NPI,DEA #,DEA Expiration,License Expiration',
    'ZOkafor,"1,234,567,893.00",ao1234563,3/31/2033,',
    `zokafor,,${deaNumber}-r1,31-Mar-2034,`,
    'zokafor,,AO1234563,2035-01-01,',
    `zokafor,${newNumbers().npi},AO7654329,,`,
    'other,1234567893,,,',
    'other,1.23457E+09,,,',
    'other,,AO1234567,,',
    'other,,FO1234563,31/3/2033,',
    'other,,,2033-01-01,',
    'other,,MO1234563,,2033-01-01',
    'nobody,,BO1234563,,',
  ];
  const preview = await importRoster(call, file, { dryRun: true });
  expect(notesOf(preview)).toEqual(
    [
      /^created: $/,
      /^updated: .*facility is not on record/,
      /^refused: Line 2 has the same person/,
      /^refused: Line 2 gives the same person another NPI/,
      /^refused: NPI 1234567893 is on the roster already/,
      /^refused: A spreadsheet has rounded/,
      /^refused: AO1234567: /,
      /^refused: “31\/3\/2033” is not a date/,
      /^refused: .*no DEA number/,
      /^refused: .*no licence number/,
      /^refused: Nobody has the user name nobody/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([await read(doctor), await log()]).toEqual([null, []]);

  expect((await importRoster(call, file)).report).toEqual({
    ...preview.report,
    refusedFile: expect.any(Object),
  });
  expect((await read(doctor)).registrations).toMatchObject([
    { deaNumber: 'AO1234563', expiry: '2033-03-31' },
    { deaNumber, suffix: 'R1', expiry: '2034-03-31' },
  ]);
  expect((await importRoster(call, file)).report.counts).toMatchObject({
    unchanged: 2,
    updated: 0,
  });
});

test('a file with no roster in it, or one column twice, is refused whole', async () => {
  const { call } = await hospital();
  const problemOf = async (header) => (await importRoster(call, [header, 'a,b,c'])).failure.message;
  expect(await problemOf('Username,Email,Phone')).toContain('an NPI or DEA # column');
  expect(await problemOf('Username,DEA,DEA Number')).toContain('Two columns');
});

test('a bare State, Expiration or Suffix column belongs to the number before it', async () => {
  const { call, company, read } = await hospital();
  const [doctor, { deaNumber }] = [await company.addPerson(), newNumbers()];
  await importRoster(call, [
    'Username,Suffix,License,State,Expiration,DEA,State,Expiration Date',
    `${doctor.userName},Jr,L-1,WI,2040-01-01,${deaNumber},IL,2041-01-01`,
  ]);
  expect(await read(doctor)).toMatchObject({
    licence: { number: 'L-1', state: 'WI', expiry: '2040-01-01' },
    registrations: [{ deaNumber, suffix: null, state: 'IL', expiry: '2041-01-01' }],
  });
});

test('a state that is not two letters is refused by name', async () => {
  const { call } = await hospital();
  const file = ['Username,DEA #,DEA State', 'owner,AO1234563,Illinois'];
  expect(notesOf(await importRoster(call, file))).toEqual([
    'refused: Illinois: Give the state’s two letters, such as IL.',
  ]);
});

test('a row for each state, each with its licence, suspends nobody when it is imported again', async () => {
  const { call, addMember, enrol, approve, read } = await hospital();
  const doctor = await addMember();
  const row = (state) =>
    `${doctor.userName},${newNumbers().deaNumber},${state},2040-01-01,L-${state}`;
  const file = ['Username,DEA #,DEA State,DEA Expiration,License', row('IL'), row('WI')];
  expect(notesOf(await importRoster(call, file))[1]).toContain('that of line 2 is kept');
  await approve(await enrol(doctor));
  expect((await importRoster(call, file)).report.counts.unchanged).toBe(2);
  expect(await read(doctor)).toMatchObject({ state: 'active', licence: { number: 'L-IL' } });

  const preview = await importRoster(call, [file[0], row('MN')], { dryRun: true });
  expect(notesOf(preview)).toEqual(['updated: This suspends their signing.']);
  expect((await read(doctor)).state).toBe('active');
});

test("the roster's export can be imported again, and changes nothing", async () => {
  const { call, addActive } = await hospital();
  const { userName } = await addActive();
  const exported = String(await exportFile(call, epcs.roster, 'csv', { search: userName }));
  expect(exported).toContain(',active,');
  expect(notesOf(await importRoster(call, [exported]))).toEqual(['unchanged: ']);
});

test('a preview knows of rows that lie many steps back', async () => {
  const { call, addMember } = await hospital();
  const [first, second, { npi }] = [await addMember(), await addMember(), newNumbers()];
  const between = Array.from({ length: 600 }, (_, index) => `nobody${index},${newNumbers().npi}`);
  const file = [
    'Username,NPI',
    `${first.userName},${npi}`,
    ...between,
    `${second.userName},${npi}`,
  ];
  for (const dryRun of [true, false])
    expect((await importRoster(call, file, { dryRun })).report.counts).toMatchObject({
      created: 1,
      refused: 601,
    });
});
