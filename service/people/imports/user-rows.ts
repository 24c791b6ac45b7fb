import type { UserColumn, UserMapping } from '#contract/people/imports';
import { message } from '#contract/platform/core';
import { columnKey } from '#service/platform/sheets';

/** A person as a file gives them, before any value is checked. Absent or empty is null. */
export interface FileUser {
  userName: string;
  firstName: string | null;
  lastName: string | null;
  email: string | null;
  mobile: string | null;
  employeeNumber: string | null;
  department: string | null;
  role: string | null;
  active: boolean | null;
  groups: string[];
  aliases: string[];
}

interface Problem {
  problem: string;
}

const wordsOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const activeWords = wordsOf('active enabled aktiv actif activo');
const inactiveWords = wordsOf(`inactive disabled suspended blocked deactivated deprovisioned
  archived terminated deleted inaktiv inactif inactivo`);
// Excel writes TRUE and FALSE in the language of the machine.
const yesWords = wordsOf('yes y true t 1 ja oui si wahr vrai verdadero waar');
const noWords = wordsOf('no n false f 0 nein non nee falsch faux falso onwaar');

const particles = wordsOf(`al bin da das de del della den der di dos du el ibn la las le los op st
  st. ten ter van vom von zu`);
const familyNameFirst = /^[\p{Script=Han}\p{Script=Hangul}]/u;
const title = /^(dr|mr|mrs|ms|prof)\.?$/i;
const generation = /^(jr\.?|sr\.?|ii|iii|iv)$/i;
const credential = /^(MD|DO|RN|NP|PA|PA-C|LPN|CNA|CRNA|APRN|DNP|BSN|MSN|MPH|DDS|RPh|PhD|PharmD)$/;

const spreadsheetError = /^#(N\/A|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC)!|NAME\?)$/;
const ruinedNumber = /^\d([.,]\d+)?E\+\d+$/i;
/** Tools that take a column of ids for numbers write 10123 as 10123.0. */
const idAsDecimal = /^(\d{3,})\.0$/;
const idFields = new Set<UserColumn>(['userName', 'employeeNumber', 'mobile', 'alias']);

/** The flag in Active Directory's userAccountControl. */
const accountDisabled = 2;

function splitName(fullName: string): [first: string, last: string] {
  const parts = fullName.split(',').map((part) => part.trim());
  // In "Ana Cruz, RN" and "Sam Lee, Jr." the comma does not follow a last name.
  const isSuffixed = (pattern: RegExp): boolean =>
    parts.length > 1 &&
    (parts.length > 2 || /\s/.test(parts[0] ?? '')) &&
    pattern.test(parts.at(-1)?.replaceAll('.', '') ?? '');
  while (isSuffixed(credential)) parts.pop();
  const suffix = isSuffixed(generation) ? parts.splice(-1) : [];

  const [head = '', ...rest] = parts;
  if (rest.length > 0) return [rest.join(' ').trim(), [head, ...suffix].join(' ')];

  const words = head.split(/\s+/);
  if (words.length === 2 && familyNameFirst.test(head)) return [words[1] ?? '', words[0] ?? ''];
  if (words.length > 2 && title.test(words[0] ?? '')) words.shift();
  if (words.length > 2 && generation.test(words.at(-1) ?? '')) suffix.unshift(...words.splice(-1));
  const particle = words.findIndex((word, index) => index > 0 && particles.has(word.toLowerCase()));
  const start = particle > 0 ? particle : Math.max(1, words.length - 1);
  return [words.slice(0, start).join(' '), [...words.slice(start), ...suffix].join(' ')];
}

function activeFrom(field: UserColumn, column: string, value: string): boolean | Problem {
  const word = columnKey(value);
  if (activeWords.has(word)) return true;
  if (inactiveWords.has(word)) return false;

  const details = { column, value: value.slice(0, 40) };
  if (word === 'bypass' || word === 'delete') {
    return { problem: message('files', 'statusNotObeyed', details) };
  }
  if (field === 'status') return { problem: message('files', 'statusUnknown', details) };
  if (/^\d+$/.test(value) && columnKey(column) === 'useraccountcontrol') {
    return (Number(value) & accountDisabled) === 0;
  }
  if (yesWords.has(word)) return field === 'enabled';
  if (noWords.has(word)) return field === 'blocked';
  return { problem: message('files', 'notYesOrNo', details) };
}

function cellProblem(field: UserColumn, column: string, value: string): string | undefined {
  if (spreadsheetError.test(value)) return message('files', 'errorCell', { column, value });
  if (idFields.has(field) && ruinedNumber.test(value)) {
    return message('files', 'ruinedNumber', { column, value });
  }
  return undefined;
}

function notPersonProblem(userName: string, fullName: string): string | undefined {
  if (/^example:/i.test(fullName) || /^(example:|chris@contoso\.com$)/i.test(userName)) {
    return message('files', 'exampleRow');
  }
  if (userName === '') return message('files', 'userNameMissing');
  if (/^(#|(grand |sub)?totals?($|[:\s]))/i.test(userName)) return message('files', 'noteRow');
  return undefined;
}

const isStatusColumn = (field: UserColumn | null): boolean =>
  field === 'status' || field === 'enabled' || field === 'blocked';

const distinct = (values: string[]): string[] => [...new Set(values)].filter(Boolean);

/** Reads only whether a row says that its person is inactive, for a row that is faulty elsewhere. */
export function leaverReader(
  columns: string[],
  mapping: UserMapping,
): (cells: string[]) => string | undefined {
  const read = userRowReader(
    columns,
    mapping.map((field) => (field === 'userName' || isStatusColumn(field) ? field : null)),
  );
  return (cells) => {
    const user = read(cells);
    return 'active' in user && user.active === false ? user.userName : undefined;
  };
}

export function userRowReader(
  columns: string[],
  mapping: UserMapping,
): (cells: string[]) => FileUser | { problem: string } {
  const mapped = mapping.flatMap((field, index) =>
    field ? [{ field, index, column: columns[index] ?? '' }] : [],
  );

  return (cells) => {
    const values: Partial<Record<UserColumn, string>> = {};
    const groups: string[] = [];
    const aliases: string[] = [];
    let active: boolean | null = null;

    for (const { field, index, column } of mapped) {
      const value = cells[index];
      if (!value) continue;
      const problem = cellProblem(field, column, value);
      if (problem) return { problem };

      if (field === 'group') groups.push(value);
      else if (field === 'groups') groups.push(...value.split(';').map((name) => name.trim()));
      else if (field === 'alias') aliases.push(value);
      else if (isStatusColumn(field)) {
        const state = activeFrom(field, column, value);
        if (typeof state !== 'boolean') return state;
        active = state;
      } else values[field] = idFields.has(field) ? value.replace(idAsDecimal, '$1') : value;
    }

    const { userName = '', fullName = '' } = values;
    const problem = notPersonProblem(userName, fullName);
    if (problem) return { problem };

    const [firstName, lastName] =
      values.firstName || values.lastName
        ? [values.firstName, values.lastName]
        : splitName(fullName);
    return {
      userName,
      firstName: firstName || null,
      lastName: lastName || null,
      email: values.email ?? null,
      mobile: values.mobile ?? null,
      employeeNumber: values.employeeNumber ?? null,
      department: values.department ?? null,
      role: values.role ?? null,
      active,
      groups: distinct(groups),
      aliases: distinct(aliases),
    };
  };
}
