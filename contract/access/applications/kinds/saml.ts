import { line, message, z } from '#contract/platform/core';
import { addressList, isSafeWebAddress } from './address.ts';

export const samlNameId = z.enum(['email', 'userName', 'employeeNumber', 'uniqueUserId']);

export const samlSource = z.enum([
  ...samlNameId.options,
  'firstName',
  'lastName',
  'fullName',
  'department',
  'mobile',
  'groups',
  'fixed',
]);

const attribute = z.strictObject({
  name: line(300),
  source: samlSource,
  /** For `fixed`. */
  value: line(1000).default(''),
});

export type SamlAttribute = z.output<typeof attribute>;

export const usualAttributes: SamlAttribute[] = (
  ['email', 'firstName', 'lastName', 'groups'] as const
).map((source) => ({ name: source, source, value: '' }));

export const samlSettings = z.strictObject({
  kind: z.literal('saml'),
  entityId: line(1024).min(1),
  /** The first is used when a request names none. */
  consumerUrls: addressList(isSafeWebAddress).min(1),
  nameId: samlNameId.default('email'),
  attributes: z
    .array(attribute)
    .max(50)
    .superRefine((attributes, context) => {
      const names = attributes.map(({ name }) => name);
      const repeated = names.find((name, index) => names.indexOf(name) !== index);
      if (attributes.some(({ name, source, value }) => !name || (source === 'fixed' && !value)))
        context.addIssue(message('fields', 'attributeIncomplete'));
      else if (repeated) context.addIssue(message('fields', 'attributeTwice', { name: repeated }));
    })
    .default(usualAttributes),
  /** In PEM. When it is given, a request that it has not signed is refused. */
  requestCertificate: z.string().trim().max(20_000).nullable().default(null),
  /** Whether people can begin in Lanyard's launcher, with no request from the application. */
  allowsUnsolicited: z.boolean().default(true),
  /** Sent as `RelayState` when they do. */
  relayState: line(1000).default(''),
});

export type SamlSettings = z.output<typeof samlSettings>;
