// The attributes that are kept. Discovery publishes these, and reading, patching and filtering go by them.
import { urns } from '../standard.ts';

export interface Attribute {
  name: string;
  type: 'string' | 'boolean' | 'complex' | 'dateTime' | 'reference';
  subAttributes?: Attribute[];
  multiValued?: true;
  required?: true;
  caseExact?: true;
  mutability?: 'readOnly';
  uniqueness?: 'server';
  referenceTypes?: string[];
}

const text = (name: string, more?: Partial<Attribute>): Attribute => ({
  name,
  type: 'string',
  ...more,
});
const texts = (names: string): Attribute[] => names.split(' ').map((name) => text(name));
const flag = (name: string): Attribute => ({ name, type: 'boolean' });
const complex = (name: string, subAttributes: Attribute[], more?: Partial<Attribute>): Attribute =>
  text(name, { type: 'complex', subAttributes, ...more });
const typedList = (name: string, parts: string): Attribute =>
  complex(name, [...texts(`${parts} type`), flag('primary')], { multiValued: true });

const readOnly = { mutability: 'readOnly' } as const;
const unique = { required: true, uniqueness: 'server' } as const;

const pointerTo = (kind: string): Attribute[] => [
  text('value'),
  text('display', readOnly),
  text('type', readOnly),
  text('$ref', { type: 'reference', referenceTypes: [kind], ...readOnly }),
];

const times = ['created', 'lastModified'].map((name) => text(name, { type: 'dateTime' }));

/** Every resource has these, and no schema lists them. */
const common = [
  text('id', { caseExact: true, ...readOnly }),
  text('externalId', { caseExact: true }),
  complex('meta', [...texts('resourceType location'), ...times], readOnly),
];

export const userAttributes = [
  text('userName', unique),
  complex(
    'name',
    texts('formatted familyName givenName middleName honorificPrefix honorificSuffix'),
  ),
  ...texts('displayName nickName title userType preferredLanguage locale timezone'),
  text('profileUrl', { type: 'reference', referenceTypes: ['external'] }),
  flag('active'),
  typedList('emails', 'value display'),
  typedList('phoneNumbers', 'value display'),
  typedList('addresses', 'formatted streetAddress locality region postalCode country'),
  complex('groups', pointerTo('Group'), { multiValued: true, ...readOnly }),
];

export const enterpriseAttributes = [
  ...texts('employeeNumber costCenter organization division department'),
  complex('manager', texts('value displayName')),
];

export const groupAttributes = [
  text('displayName', unique),
  complex('members', pointerTo('User'), { multiValued: true }),
];

// A whole resource is treated as one complex attribute, and an extension as another inside it.
export const userSchema = complex(urns.user, [
  ...common,
  ...userAttributes,
  complex(urns.enterprise, enterpriseAttributes),
]);

export const groupSchema = complex(urns.group, [...common, ...groupAttributes]);

export function subAttribute(parent: Attribute | undefined, name: string): Attribute | undefined {
  const wanted = name.toLowerCase();
  return parent?.subAttributes?.find((attribute) => attribute.name.toLowerCase() === wanted);
}

/** The attributes that a path such as `name.givenName` passes through, if it leads anywhere. */
export function resolve(schema: Attribute, path: string): Attribute[] | undefined {
  const whole = subAttribute(schema, path);
  if (whole) return [whole];
  const colon = path.lastIndexOf(':');
  const [urn, names] = [path.slice(0, Math.max(colon, 0)), path.slice(colon + 1).split('.')];
  const isCore = !urn || urn.toLowerCase() === schema.name.toLowerCase();
  // Entra has sent `manager` with no URN before it.
  const isOwn = isCore && subAttribute(schema, names[0] ?? '');
  const chain: Attribute[] = [];
  for (const name of isOwn ? names : [urn || urns.enterprise, ...names]) {
    const next = subAttribute(chain.at(-1) ?? schema, name);
    if (!next) return undefined;
    chain.push(next);
  }
  return chain;
}
