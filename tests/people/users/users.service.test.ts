import { describe, expect, test } from 'vitest';
import { roleIds, roles } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { addSampleData, verifyChain } from '#service';
import {
  expectRefusal,
  failure,
  outcomes,
  password,
  useService,
  verification,
} from '#tests/rigs/service.ts';

const rig = useService();

describe('search', () => {
  test.for([
    ['zoe', ['zokafor']],
    ['ZOË OKA', ['zokafor']],
    ['okafor, zoe', ['zokafor']],
    ['kafo', ['zokafor']],
    ['ø', ['owner', 'pob', 'skierk', 'zokafor']],
    ['soren', ['skierk']],
    ['lukasz strasse', ['lstr']],
    ["o'brien", ['pob']],
    ['OBRIEN', ['pob']],
    ['night.example', ['zokafor']],
    ['(312) 555-0142', ['zokafor']],
    ['3125550142', ['zokafor']],
    ['e-1042', ['zokafor']],
    ['%', []],
    ['z_e', []],
    ['"zoe" OR \\', []],
  ])('%s finds %j', async ([search, expected]) => {
    const company = await rig.newCompany();
    await company.addPerson({
      userName: 'zokafor',
      email: 'z@night.example',
      mobile: '312-555-0142',
      employeeNumber: 'E1042',
    });
    await company.addPerson({ userName: 'skierk', firstName: 'Søren', lastName: 'Kierk' });
    await company.addPerson({ userName: 'lstr', firstName: 'Łukasz', lastName: 'Straße' });
    await company.addPerson({ userName: 'pob', firstName: 'Pat', lastName: 'O’Brien' });
    const { rows, total } = await company.call(users.list, { search });
    expect([rows.map(({ userName }) => userName), total]).toEqual([expected, expected.length]);
  });

  test('finds a surname without its spaces, and a phone as it is dialled in the region', async () => {
    const company = await rig.newCompany();
    await company.call(companies.saveCompany, { region: 'GB' });
    const { mobile } = await company.addPerson({ lastName: 'De La Cruz', mobile: '07700 900123' });
    expect(mobile).toBe('+447700900123');
    for (const search of ['delacruz', 'de la cruz', '07700 900123'])
      expect((await company.call(users.list, { search })).total).toBe(1);
  });

  test('follows an edit', async () => {
    const company = await rig.newCompany();
    const { uniqueUserId } = await company.addPerson({ userName: 'zo' });
    await company.call(users.edit, { uniqueUserId, lastName: 'Adeyemi' });
    expect((await company.call(users.list, { search: 'okafor' })).total).toBe(0);
    expect((await company.call(users.list, { search: 'adeyemi' })).total).toBe(1);
  });

  test('sorts without regard to case or accents, and pages', async () => {
    const company = await rig.newCompany();
    for (const firstName of ['zara', 'Émile', 'Adam', 'eve'])
      await company.addPerson({ firstName });
    const firstNames = async (input) =>
      (await company.call(users.list, input)).rows.map(({ firstName }) => firstName);
    expect(await firstNames({})).toEqual(['Adam', 'Émile', 'eve', 'Grace', 'zara']);
    expect(await firstNames({ descending: true, page: 2, pageSize: 2 })).toEqual(['eve', 'Émile']);
  });
});

describe('adding and editing', () => {
  test('a user name or address that is taken, in any case, is refused beside its field', async () => {
    const company = await rig.newCompany();
    const { uniqueUserId } = await company.addPerson();
    expect((await failure(company.addPerson({ userName: 'OWNER' }))).fields).toEqual({
      userName: 'Someone already has the user name OWNER.',
    });
    await expectRefusal(
      company.call(users.edit, { uniqueUserId, email: 'Owner@Harbour.example' }),
      'emailTaken',
    );
  });

  test('of requests that race for one user name, one wins', async () => {
    const company = await rig.newCompany();
    expect(await outcomes([1, 2, 3].map(() => company.addPerson({ userName: 'same' })))).toEqual([
      'ok',
      'userNameTaken',
      'userNameTaken',
    ]);
  });

  test.for([
    [{ email: 'nobody@nowhere' }, 'email'],
    [{ email: `${'a'.repeat(65)}@hospital.example` }, 'email'],
    [{ mobile: '555' }, 'mobile'],
    [{ userName: 'two words' }, 'userName'],
    [{ firstName: '  ' }, 'firstName'],
    [{ lastName: 'a\nb' }, 'lastName'],
    [{ department: 'x'.repeat(101) }, 'department'],
    [{ roleId: 99 }, 'roleId'],
  ])('%j is refused, and adds nobody', async ([fields, field]) => {
    const company = await rig.newCompany();
    expect(Object.keys((await failure(company.addPerson(fields))).fields)).toEqual([field]);
    expect((await company.call(users.list)).total).toBe(1);
  });

  test('an edit changes what it names, clears what it empties, and stores phones in E.164', async () => {
    const company = await rig.newCompany();
    const { uniqueUserId } = await company.addPerson({
      email: "pat.o'brien@hospital.example",
      department: 'ICU',
    });
    await company.call(users.edit, {
      uniqueUserId,
      mobile: '+44 20 7946 0958',
      department: '',
      verification,
    });
    expect(await company.call(users.get, { uniqueUserId })).toMatchObject({
      email: "pat.o'brien@hospital.example",
      mobile: '+442079460958',
      department: null,
    });
  });

  test('another company cannot find, read or change a person, and may use the same name', async () => {
    const [company, other] = [await rig.newCompany(), await rig.newCompany()];
    const { uniqueUserId } = await company.addPerson({ userName: 'zokafor' });
    expect((await other.call(users.list, { search: 'zokafor' })).rows).toEqual([]);
    await expectRefusal(other.call(users.get, { uniqueUserId }), 'userNotFound');
    await expectRefusal(other.call(users.edit, { uniqueUserId, firstName: 'X' }), 'userNotFound');
    expect((await other.addPerson({ userName: 'zokafor' })).uniqueUserId).not.toBe(uniqueUserId);
  });
});

describe('roles', () => {
  test('the help desk adds end users, but gives no role and cannot touch an owner', async () => {
    const company = await rig.newCompany();
    const helpDesk = await company.as(roleIds.helpDesk);
    const { uniqueUserId } = await helpDesk(users.add, { userName: 'new', firstName: 'New' });
    await expectRefusal(
      helpDesk(users.add, { userName: 'peer', firstName: 'Peer', roleId: roleIds.helpDesk }),
      'roleAboveYours',
    );
    await expectRefusal(
      helpDesk(users.edit, { uniqueUserId, roleId: roleIds.helpDesk }),
      'forbidden',
    );
    await expectRefusal(
      helpDesk(users.edit, { uniqueUserId: company.ownerId, mobile: '3125550142' }),
      'accountAboveYours',
    );
    expect((await company.log())[0]).toMatchObject({
      event: 'userEdited',
      outcome: 'failure',
      reason: 'accountAboveYours',
      subjectId: company.ownerId,
    });
  });

  test('an administrator gives only roles that hold no more than their own', async () => {
    const company = await rig.newCompany();
    const administrator = await company.as(roleIds.administrator);
    const { uniqueUserId } = await company.addPerson();
    expect(
      (await administrator(roles.list)).rows
        .filter(({ canGrant }) => !canGrant)
        .map(({ roleId }) => roleId),
    ).toEqual([1, 10]);
    await expectRefusal(
      administrator(users.edit, { uniqueUserId, roleId: roleIds.owner }),
      'roleAboveYours',
    );
    await expectRefusal(
      company.call(users.edit, { uniqueUserId, roleId: roleIds.superAdministrator }),
      'roleAboveYours',
    );
  });

  test('a read-only role changes nothing', async () => {
    const readOnly = await (await rig.newCompany()).as(roleIds.readOnly);
    expect((await readOnly(users.list)).total).toBe(1);
    await expectRefusal(readOnly(users.add, { userName: 'new', firstName: 'New' }), 'forbidden');
  });

  test('a change of role holds from the next request', async () => {
    const company = await rig.newCompany();
    const { uniqueUserId, userName } = await company.addPerson({
      roleId: roleIds.helpDesk,
      secrets: { password },
    });
    const session = await company.session(userName);
    await company.call(users.edit, { uniqueUserId, roleId: roleIds.user });
    expect((await session(sessions.operator)).permissions).toEqual([]);
  });

  test('one owner remains, even when the last two are demoted at once', async () => {
    const company = await rig.newCompany();
    const second = await company.addPerson({ roleId: roleIds.owner });
    const demotions = [company.ownerId, second.uniqueUserId].map((uniqueUserId) =>
      company.call(users.edit, { uniqueUserId, roleId: roleIds.user }),
    );
    expect(await outcomes(demotions)).toEqual(['lastOwner', 'ok']);
  });
});

describe('sample data', () => {
  test('is marked, searchable past the reach of the index, and chained into the log', async () => {
    const company = await rig.newCompany();
    await addSampleData(rig.runtime, company.caller, { users: 2100, audit: 30 });
    await addSampleData(rig.runtime, company.caller, { users: 5, audit: 0 });
    const { rows, total } = await company.call(users.list, { search: 'sample.example' });
    expect([total, rows.every(({ isSample }) => isSample)]).toEqual([2105, true]);
    expect((await company.log())[10]).toMatchObject({
      event: 'signIn',
      subjectId: expect.any(String),
      detail: { sample: true },
    });
    expect((await verifyChain(rig.runtime.read(company.caller))).intact).toBe(true);
  });

  test('is refused once a real person has been added', async () => {
    const company = await rig.newCompany();
    await company.addPerson();
    await expectRefusal(
      addSampleData(rig.runtime, company.caller, { users: 5, audit: 0 }),
      'realPeopleExist',
    );
  });
});
