import { email, fieldRules, userName, type UserFields } from '#contract/people/users';
import { isRefusal, message, parseInput, z } from '#contract/platform/core';
import { storedPhone } from '#service/people/users';
import type { Person } from '../connectors/index.ts';

export type Fields = Partial<UserFields> & Pick<UserFields, 'userName'>;

const named = z.object({ userName });
const rules = {
  firstName: fieldRules.name,
  lastName: fieldRules.name,
  email,
  mobile: fieldRules.mobile,
  employeeNumber: fieldRules.employeeNumber,
  department: fieldRules.department,
};

/** Only a bad user name keeps someone out. Any other bad value is left empty, with a note. */
export function fieldsOf(
  { fields: given }: Person,
  region: string,
): { fields: Fields; notes: string[] } {
  const fields: Fields = parseInput(named, { userName: given.userName });
  const notes: string[] = [];
  for (const field of Object.keys(rules) as (keyof typeof rules)[]) {
    const text = given[field]?.trim();
    if (text === undefined) continue;
    let value = text && rules[field].safeParse(text).data;
    try {
      if (value && field === 'mobile') value = storedPhone(value, region);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      value = undefined;
    }
    if (value === undefined)
      notes.push(
        message('directories', 'valueLeftOut', { field: message('directoryFields', field) }),
      );
    if (field === 'firstName' || field === 'lastName') fields[field] = value ?? '';
    else fields[field] = value || null;
  }
  return { fields, notes };
}
