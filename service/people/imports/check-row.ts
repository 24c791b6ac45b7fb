import { groupName } from '#contract/people/groups';
import type { UserMapping } from '#contract/people/imports';
import { email, fieldRules, userName as userNameRule } from '#contract/people/users';
import { isRefusal, message, parseInput, z, type Refusal } from '#contract/platform/core';
import { caselessKey, storedPhone } from '#service/people/users';
import type { SheetRow } from '#service/platform/sheets';
import { leaverReader, userRowReader, type FileUser } from './user-rows.ts';

export interface GoodRow extends SheetRow {
  user: FileUser;
  /** Their user name, where it is an address and the file gives no other. Only newcomers get it. */
  impliedEmail: string | null;
}

interface BadRow extends SheetRow {
  user?: never;
  userName: string;
  problem: string;
  /** The user name, if the row clearly says that they are inactive. */
  leaver?: string | undefined;
  /** An earlier row has the name. That may be a rehire or a namesake, so this one removes nobody. */
  isRepeated?: true;
}

export type CheckedRow = GoodRow | BadRow;

/** The same rules as the form's. Values come trimmed, so nothing is left to transform. */
const rules = z.object({
  userName: userNameRule,
  firstName: fieldRules.name.nullable(),
  lastName: fieldRules.name.nullable(),
  email: email.nullable(),
  mobile: fieldRules.mobile.nullable(),
  employeeNumber: fieldRules.employeeNumber.nullable(),
  department: fieldRules.department.nullable(),
  aliases: fieldRules.aliases,
  groups: z.array(groupName).max(500),
});

type FieldName = keyof typeof rules.shape | 'role';

export const fieldLabel = (name: string): string => message('userFields', name as FieldName);

/** A refusal as a sentence about one row, in the words of the file's columns. */
export function reasonFor({ failure }: Refusal): string {
  if (failure.error !== 'invalidInput') return failure.message;
  return Object.entries(failure.fields ?? {})
    .map(([path, problem]) =>
      message('imports', 'field', { field: fieldLabel(path.split('.')[0] ?? ''), problem }),
    )
    .join(' ');
}

function distinct(names: string[], apartFrom = ''): string[] {
  if (names.length === 0) return names;
  const seen = new Set([caselessKey(apartFrom)]);
  return names.filter((name) => !seen.has(caselessKey(name)) && seen.add(caselessKey(name)));
}

/** Returns the function that checks each row in turn: by itself, and against the rows before it. */
export function rowChecker(
  columns: string[],
  mapping: UserMapping,
  region: string,
): (row: SheetRow) => CheckedRow {
  const read = userRowReader(columns, mapping);
  const readLeaver = leaverReader(columns, mapping);
  const nameColumn = mapping.indexOf('userName');
  const nameLines = new Map<string, number>();
  const emailLines = new Map<string, number>();

  return (row) => {
    const { line, cells } = row;
    const userName = cells[nameColumn] ?? '';
    const refuse = (problem: string): BadRow => ({
      ...row,
      userName,
      problem,
      leaver: readLeaver(cells),
    });

    // Even a refused row takes its name: once that row is mended, it is the one that counts.
    const earlier = nameLines.get(caselessKey(userName));
    if (earlier) {
      const problem = message('imports', 'repeatedName', { userName, line: earlier });
      return { ...refuse(problem), isRepeated: true };
    }
    if (userName) nameLines.set(caselessKey(userName), line);
    if (row.problem) return refuse(row.problem);

    const user = read(cells);
    if ('problem' in user) return refuse(user.problem);
    user.aliases = distinct(user.aliases, user.userName);
    user.groups = distinct(user.groups);
    try {
      parseInput(rules, user);
      user.mobile &&= storedPhone(user.mobile, region);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return refuse(reasonFor(error));
    }

    const isAddress = !user.email && userName.includes('@') && email.safeParse(userName).success;
    const address = isAddress ? userName : user.email;
    const sharedAt = address && emailLines.get(caselessKey(address));
    if (sharedAt)
      return refuse(message('imports', 'repeatedEmail', { email: address, line: sharedAt }));
    for (const alias of user.aliases) {
      const takenAt = nameLines.get(caselessKey(alias));
      if (takenAt)
        return refuse(message('imports', 'repeatedName', { userName: alias, line: takenAt }));
    }
    if (address) emailLines.set(caselessKey(address), line);
    for (const alias of user.aliases) nameLines.set(caselessKey(alias), line);
    return { line, cells, user, impliedEmail: isAddress ? userName : null };
  };
}
