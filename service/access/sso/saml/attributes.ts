import type { SamlAttribute } from '#contract/access/applications';
import { refusal } from '#contract/platform/core';
import { settingsOfKind, type ApplicationRow } from '#service/access/applications';
import { fullName, type UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import { groupNamesOf, type Bearer } from '../access.ts';
import { detailOf } from '../arrival.ts';

export const nameIdFormats = {
  email: 'urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress',
  uniqueUserId: 'urn:oasis:names:tc:SAML:2.0:nameid-format:persistent',
  userName: 'urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified',
  employeeNumber: 'urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified',
};

const fieldsOf = (person: UserRow) => ({
  ...person,
  uniqueUserId: person.id,
  fullName: fullName(person),
});

export function nameIdOf(
  application: ApplicationRow,
  person: UserRow,
): { format: string; value: string } {
  const { nameId } = settingsOfKind(application, 'saml');
  const value = fieldsOf(person)[nameId];
  if (!value) throw refusal('nameIdMissing', detailOf(application));
  return { format: nameIdFormats[nameId], value };
}

/** One with no value is left out. */
export async function attributesOf(
  context: ReadContext,
  application: ApplicationRow,
  { person, delegate }: Bearer,
): Promise<{ name: string; values: string[] }[]> {
  const fields = { ...fieldsOf(person), groups: await groupNamesOf(context, person) };
  const valuesOf = ({ source, value }: SamlAttribute): string[] =>
    [source === 'fixed' ? value : (fields[source] ?? '')].flat().filter(Boolean);
  return [
    ...settingsOfKind(application, 'saml').attributes.map((attribute) => ({
      name: attribute.name,
      values: valuesOf(attribute),
    })),
    { name: 'urn:lanyard:delegate', values: delegate ? [delegate.userName] : [] },
  ].filter(({ values }) => values.length > 0);
}
