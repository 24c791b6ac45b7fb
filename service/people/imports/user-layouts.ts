import type { UserColumn, UserLayout, UserMapping } from '#contract/people/imports';
import { message } from '#contract/platform/core';
import { columnKey } from '#service/platform/sheets';

/**
 * The headers of each field, in ranks with the surest first. A higher rank wins over a lower one,
 * and two columns of one rank are a doubt.
 */
type Synonyms = Partial<Record<UserColumn, string[]>>;

const synonyms: Synonyms = {
  userName: [
    `username userid login loginname loginid logon logonname logonid userlogin userlogonname
     samaccountname accountname networkid netid benutzername nomdutilisateur identifiant
     nombredeusuario usuario gebruikersnaam`,
    'userprincipalname upn',
    'user uid account',
  ],
  firstName: ['firstname givenname forename fname vorname prenom voornaam', 'first legalfirstname'],
  lastName: [
    'lastname surname familyname lname sn nachname nomdefamille apellido apellidos achternaam',
    'last legallastname',
  ],
  fullName: ['fullname realname employeename staffname', 'displayname', 'name'],
  email: [
    `email mail emailaddress mailaddress emailaddr primaryemail primaryemailaddress workemail
     workemailaddress businessemail useremail emailid primarysmtpaddress emailadresse courriel
     correo correoelectronico`,
    'email1',
  ],
  mobile: [
    `mobile mobilephone mobilenumber mobileno mobilephonenumber cell cellphone cellnumber
     cellphonenumber cellular mobiltelefon handy movil`,
    'phone phone1 phonenumber phoneno telephone tel',
  ],
  employeeNumber: [
    `employeenumber employeeid employeeno employeenum empid empno empnumber staffid staffnumber
     staffno personnelnumber personalnummer matricule`,
  ],
  department: ['department dept departmentname deptname abteilung departement departamento'],
  status: ['status accountstatus userstatus', 'employeestatus employmentstatus'],
  enabled: ['enabled accountenabled isenabled active isactive', 'useraccountcontrol'],
  blocked: [
    `blocked blocksignin signinblocked blockcredential disabled accountdisabled isdisabled
     inactive suspended`,
  ],
};

/** Where a layout differs from the common synonyms. */
const layoutSynonyms: Partial<Record<UserLayout, Synonyms>> = {
  lanyard: { role: ['role'] },
  activeDirectory: {
    userName: ['samaccountname', 'userprincipalname'],
    email: ['emailaddress', 'mail', 'email'],
    mobile: ['mobilephone', 'mobile'],
    lastName: ['surname', 'sn', 'lastname'],
    employeeNumber: ['employeeid', 'employeenumber'],
  },
  entraDownload: { userName: ['userprincipalname'] },
  okta: { userName: ['login'] },
};

const states: UserColumn[] = ['status', 'enabled', 'blocked'];
const repeatable: UserColumn[] = ['group', 'groups', 'alias'];

const ranksOf = (table: Synonyms): [UserColumn, string[][]][] =>
  Object.entries(table).map(([field, ranks]) => [
    field as UserColumn,
    ranks.map((rank) => rank.split(/\s+/)),
  ]);

const knownKeys = new Set(ranksOf(synonyms).flatMap(([, ranks]) => ranks.flat()));

/** Drops remarks such as [Required], [givenName] and (Yes/No), and reads # as "number". */
function keyOf(header: string): string {
  const name = header.replace(/\[[^[\]]*\]|\((required|optional|yes\/no|y\/n)\)/gi, '');
  const key = columnKey((name.trim() || header).replace(/#\s*$/, 'number'));
  const shortKey = key.replace(/(required|optional)$/, '');
  if (knownKeys.has(shortKey)) return shortKey;

  // Entra translates its labels, and not the attribute in brackets. In its template,
  // accountEnabled stands under "Block sign in" and means the opposite of what it says.
  const attribute = columnKey(/\[(\w+)\]/.exec(header)?.[1] ?? '');
  if (attribute === 'accountenabled' && name.trim()) return 'blocksignin';
  return knownKeys.has(attribute) ? attribute : key;
}

function repeatableField(key: string): UserColumn | null {
  if (/^group(name)?\d*$/.test(key)) return 'group';
  if (/^(username)?alias\d*$/.test(key)) return 'alias';
  return /^(groups|groupnames)$/.test(key) ? 'groups' : null;
}

export function isUserColumn(header: string): boolean {
  const key = keyOf(header);
  return knownKeys.has(key) || repeatableField(key) !== null;
}

function layoutOf(columns: string[], keys: string[]): UserLayout {
  const hasAll = (...wanted: string[]): boolean => wanted.every((key) => keys.includes(key));
  const hasAny = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  const hasHeader = (pattern: RegExp): boolean =>
    columns.some((column) => pattern.test(columnKey(column)));

  if (hasAll('username', 'role', 'status', 'locked', 'added')) return 'lanyard';
  if (hasHeader(/.userprincipalname/) && hasAll('blocksignin')) return 'entraBulk';
  if (hasHeader(/^emailaddressrequired$/)) return 'google';
  if (!hasAny(/^(username|userid|login)$/)) {
    if (hasAll('samaccountname') || hasAll('distinguishedname')) return 'activeDirectory';
    if (hasAll('userprincipalname') && hasAny(/^(objectid|id|accountenabled|usertype)$/)) {
      return 'entraDownload';
    }
  }
  if (hasAll('login', 'firstname', 'lastname', 'email') && !hasAll('username')) return 'okta';
  if (hasAll('username') && hasAny(/^(realname|(alias|phone|group)1)$/)) return 'duo';
  return 'other';
}

const fieldName = (field: UserColumn): string => message('files', `field_${field}`);

const listOf = (headers: string[]): string =>
  new Intl.ListFormat('en').format(headers.map((header) => `“${header}”`));

/** The columns that have the best claim to each field. */
function claimsOn(keys: string[], layout: UserLayout): Map<UserColumn, number[]> {
  const claims = new Map<UserColumn, number[]>();
  for (const [field, ranks] of ranksOf({ ...synonyms, ...layoutSynonyms[layout] })) {
    const best = ranks
      .map((rank) => [...keys.keys()].filter((index) => rank.includes(keys[index] ?? '')))
      .find((indexes) => indexes.length > 0);
    if (best) claims.set(field, best);
  }

  const addresses = claims.get('email');
  if (addresses && !claims.has('userName')) claims.set('userName', addresses).delete('email');

  const stateColumns = states.flatMap((field) => claims.get(field) ?? []);
  if (stateColumns.length > 1) {
    for (const field of states) claims.delete(field);
    claims.set(
      'status',
      stateColumns.sort((left, right) => left - right),
    );
  }
  return claims;
}

export function recogniseLayout(columns: string[]): {
  layout: UserLayout;
  mapping: UserMapping;
  doubts: string[];
} {
  const keys = columns.map(keyOf);
  const layout = layoutOf(columns, keys);
  const claims = claimsOn(keys, layout);
  const mapping: UserMapping = keys.map(repeatableField);
  const doubts: string[] = [];
  const nameParts = Number(claims.has('firstName')) + Number(claims.has('lastName'));

  for (const [field, indexes] of claims) {
    const [index = 0] = indexes;
    const headers = listOf(indexes.map((each) => columns[each] ?? ''));
    if (indexes.length > 1) {
      if (field === 'fullName' && nameParts === 2) continue;
      doubts.push(message('files', 'doubtBetween', { headers, field: fieldName(field) }));
    } else if (keys[index] === 'name' && nameParts === 1 && layout !== 'activeDirectory') {
      // Beside Surname, Name is often the first name. Beside Vorname, it is always the last.
      if (keys.includes('vorname')) mapping[index] = 'lastName';
      else doubts.push(message('files', 'doubtName', { headers }));
    } else {
      mapping[index] = field;
    }
  }
  return { layout, mapping, doubts };
}

export function mappingProblem(columns: string[], mapping: UserMapping): string | undefined {
  if (mapping.length !== columns.length) {
    return message('files', 'mappingLength', { found: mapping.length, expected: columns.length });
  }
  if (!mapping.includes('userName')) return message('files', 'mappingLacksUserName');

  for (const field of mapping) {
    if (field === null || repeatable.includes(field)) continue;
    const rivals = states.includes(field) ? states : [field];
    const headers = columns.filter((_, index) => rivals.some((rival) => rival === mapping[index]));
    if (headers.length > 1) {
      return message('files', 'mappingTwice', {
        headers: listOf(headers),
        field: fieldName(field),
      });
    }
  }
  return undefined;
}
