import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  isUserColumn,
  mappingProblem,
  recogniseLayout,
} from '#internal/service/people/imports/user-layouts.ts';
import { userRowReader } from '#internal/service/people/imports/user-rows.ts';
import { read } from '#tests/platform/sheets/files.ts';
import cases from './cases/expected-users.json' with { type: 'json' };

async function usersIn(content) {
  const { columns, rows } = await read(content, { isKnownColumn: isUserColumn });
  const { layout, mapping, doubts } = recogniseLayout(columns);
  expect([doubts, mappingProblem(columns, mapping)]).toEqual([[], undefined]);
  const readUser = userRowReader(columns, mapping);
  return { layout, users: rows.map(({ line, cells }) => ({ line, ...readUser(cells) })) };
}

const userFrom = async (header, value) => (await usersIn(`Login\t${header}\na\t${value}`)).users[0];

describe('layouts', () => {
  it.each(cases)('reads $file', async ({ file, rows, errorLines }) => {
    const { users } = await usersIn(readFileSync(new URL(`cases/${file}`, import.meta.url)));
    expect(users).toHaveLength(rows.length + errorLines.length);
    expect(users.slice(rows.length).map(({ line }) => line)).toEqual(errorLines);
    // Phones are parsed, and an address stands in for mail, only when a row is checked.
    rows.forEach(({ mobile, email, ...expected }, index) => {
      expect(users[index]).toMatchObject(expected);
      if (mobile) expect(`+1${users[index].mobile.replace(/\D/g, '')}`).toBe(mobile);
      if (email) expect(users[index].email ?? users[index].userName).toBe(email);
    });
  });

  it.each([
    [
      'duo',
      'username,alias1,alias2,phone1,phone2,notes\na,b,c,1,2,x',
      { aliases: ['b', 'c'], mobile: '1' },
    ],
    [
      'entraBulk',
      'version:v1.0\nBenutzer [userPrincipalName] Erforderlich,Anmeldung blockieren [accountEnabled]\na@h.example,No',
      { userName: 'a@h.example', active: true },
    ],
    [
      'entraDownload',
      'userPrincipalName,displayName,mail,objectId,telephoneNumber,accountEnabled\na@h.example,Al Bo,b@h.example,1,2,True',
      { userName: 'a@h.example', email: 'b@h.example', lastName: 'Bo', mobile: null, active: true },
    ],
    [
      'google',
      'First Name [Required],Email Address [Required],Password [Required],Status [READ ONLY],Recovery Email,Work Phone,Mobile Phone,Employee ID,New Status [UPLOAD ONLY]\nAl,a@h.example,****,Suspended,r@x.example,1,2,007,',
      { userName: 'a@h.example', email: null, mobile: '2', employeeNumber: '007', active: false },
    ],
    [
      'okta',
      'login,firstName,lastName,email,secondEmail,primaryPhone,mobilePhone,department\na,Al,Bo,b,c,1,2,ICU',
      { userName: 'a', email: 'b', mobile: '2', department: 'ICU' },
    ],
    [
      'activeDirectory',
      'UserPrincipalName,SamAccountName,EmailAddress,mail,EmployeeID,EmployeeNumber,userAccountControl\nu,a,b,b,1,2,514',
      { userName: 'a', email: 'b', employeeNumber: '1', active: false },
    ],
    [
      'lanyard',
      'User name,First name,Last name,Email,Mobile phone,Employee number,Department,Role,Status,Locked,Added,Alias 1,Group 1,Group 2\na,,,,,,,Owner,Deleted,Yes,2027-03-31,b,x;y,z',
      { role: 'Owner', active: false, aliases: ['b'], groups: ['x;y', 'z'] },
    ],
    [
      'other',
      'User ID *,Surname,Phone,Cell,Employee #,Dept.,Role,Groups\na,Bo,1,2,3,ICU,Owner,x; y;x',
      { userName: 'a', mobile: '2', employeeNumber: '3', role: null, groups: ['x', 'y'] },
    ],
    [
      'other',
      'E-Mail,Vorname,Name\na@h.example,Al,Bo',
      { userName: 'a@h.example', lastName: 'Bo' },
    ],
  ])('knows the traps of %s', async (layout, content, user) => {
    expect(await usersIn(content)).toMatchObject({ layout, users: [user] });
  });

  it.each([
    [['Login', 'User name', 'Email'], [null, null, 'email'], 'could each be the user name'],
    [['Login', 'Email', 'E-mail'], ['userName', null, null], '“Email” and “E-mail”'],
    [['Login', 'Status', 'Enabled'], ['userName', null, null], 'could each be the status'],
    [['Login', 'Name', 'Surname'], ['userName', null, 'lastName'], 'only a part'],
  ])('leaves %j to a person', (columns, mapping, words) => {
    expect(recogniseLayout(columns)).toMatchObject({
      mapping,
      doubts: [expect.stringContaining(words)],
    });
  });

  it.each([
    [['userName'], 'the file has 3'],
    [['email', null, null], 'No column is the user name'],
    [['userName', 'email', 'email'], '“B” and “C” are each set as the email address'],
    [['userName', 'enabled', 'blocked'], 'each set as the status'],
  ])('refuses the mapping %j', (mapping, words) => {
    expect(mappingProblem(['A', 'B', 'C'], mapping)).toContain(words);
  });
});

describe('rows', () => {
  it.each([
    ['Okafor, Zoë', 'Zoë', 'Okafor'],
    ['Ana de la Cruz', 'Ana', 'de la Cruz'],
    ['de la Cruz, Ana María', 'Ana María', 'de la Cruz'],
    ['Mary Jane Watson', 'Mary Jane', 'Watson'],
    ['Van Nguyen', 'Van', 'Nguyen'],
    ['Dr. Sam Lee, Jr., M.D.', 'Sam', 'Lee Jr.'],
    ['Lee, Sam, RN', 'Sam', 'Lee'],
    ['山田 太郎', '太郎', '山田'],
    ['Cher', 'Cher', null],
  ])('splits the name %s', async (name, firstName, lastName) => {
    expect(await userFrom('Display name', name)).toMatchObject({ firstName, lastName });
  });

  it('reads an id that was written as a decimal', async () => {
    expect((await userFrom('Employee ID', '10123.0')).employeeNumber).toBe('10123');
  });

  it('does not take a record with a few known words for the header', async () => {
    const { users } = await usersIn('Login,Kind,Device,Site\na,User,Mobile,North');
    expect(users).toMatchObject([{ line: 2, userName: 'a' }]);
  });

  it('splits a name only when neither part is given', async () => {
    const { users } = await usersIn('Login,Full name,First name,Last name\na,Al Bo,,Cy\nb,Al Bo,,');
    expect(users).toMatchObject([
      { firstName: null, lastName: 'Cy' },
      { firstName: 'Al', lastName: 'Bo' },
    ]);
  });

  it.each([
    ['Status', 'bypass', 'not obeyed'],
    ['Status', 'delete', 'not obeyed'],
    ['Status', 'On leave', 'not a known status'],
    ['Enabled', 'maybe', 'neither yes nor no'],
    ['Enabled', '-', 'neither yes nor no'],
    ['Employee ID', '2.00012E+12', 'digits are lost'],
    ['Mobile', '1,31256E+10', 'digits are lost'],
    ['Department', '#N/A', 'formula that failed'],
    ['Name', 'Example: Chris Green', 'example row'],
  ])('reports the %s "%s"', async (header, value, words) => {
    expect((await userFrom(header, value)).problem).toContain(words);
  });

  it('reports a row with no user name, and a total', async () => {
    const { users } = await usersIn('Login,Dept\n,ICU\nTotal,2');
    expect(users.map(({ problem }) => problem)).toEqual([
      expect.stringContaining('no user name'),
      expect.stringContaining('a total'),
    ]);
  });
});
