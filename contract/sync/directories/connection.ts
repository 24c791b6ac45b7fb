import { webAddress } from '#contract/people/messaging';
import { email, type OwnedField } from '#contract/people/users';
import { isLoopback, line, message, z } from '#contract/platform/core';

export const directoryTypes = { entra: 1, ldap: 3, google: 4 } as const;

export const ldapSecurity = z.enum(['tls', 'starttls', 'none']);

export const usualLdapPorts = { tls: 636, starttls: 389, none: 389 };

const ldapConnection = z
  .strictObject({
    type: z.literal(directoryTypes.ldap),
    isActiveDirectory: z.boolean(),
    host: line(253)
      .toLowerCase()
      .min(1)
      .refine(
        (host) => /^[\w.-]+$/.test(host) || z.ipv6().safeParse(host).success,
        message('fields', 'ldapHost'),
      ),
    port: z.int().min(1).max(65_535),
    security: ldapSecurity,
    /** In PEM. Without it, the system's authorities are trusted. */
    authority: z
      .string()
      .trim()
      .max(65_536)
      .regex(/^$|-----BEGIN CERTIFICATE-----/, message('fields', 'ldapAuthority'))
      .default(''),
    bindName: line(500).min(1),
    baseDn: line(500).min(1),
    /** Narrows who counts as a person. */
    filter: line(1000).default(''),
    readsComputers: z.boolean().default(false),
    isEnableAdFunctionsAdmin: z.boolean().default(false),
  })
  .refine(({ security, host }) => security !== 'none' || isLoopback(host), {
    path: ['security'],
    error: message('fields', 'ldapInTheClear'),
  });

/** A national cloud has other addresses. */
export const usualAddresses = {
  entra: { signInUrl: 'https://login.microsoftonline.com', apiUrl: 'https://graph.microsoft.com' },
  google: { signInUrl: 'https://oauth2.googleapis.com', apiUrl: 'https://admin.googleapis.com' },
};

export const entraConnection = z.strictObject({
  type: z.literal(directoryTypes.entra),
  tenantId: line(253).regex(/^\w[\w.-]*$/, message('fields', 'tenantId')),
  clientId: line(100).min(1),
  signInUrl: webAddress.default(usualAddresses.entra.signInUrl),
  apiUrl: webAddress.default(usualAddresses.entra.apiUrl),
});

const googleConnection = z.strictObject({
  type: z.literal(directoryTypes.google),
  /** The administrator whom the service account acts for. */
  adminEmail: email,
  signInUrl: webAddress.default(usualAddresses.google.signInUrl),
  apiUrl: webAddress.default(usualAddresses.google.apiUrl),
});

export const connectionInput = z.discriminatedUnion('type', [
  ldapConnection,
  entraConnection,
  googleConnection,
]);

export type Connection = z.output<typeof connectionInput>;
export type LdapConnection = z.output<typeof ldapConnection>;
export type EntraConnection = z.output<typeof entraConnection>;
export type GoogleConnection = z.output<typeof googleConnection>;

export const directoryKinds = ['activeDirectory', 'ldap', 'entra', 'google'] as const;

export type DirectoryKind = (typeof directoryKinds)[number];

export function kindOfDirectory(connection: Connection): DirectoryKind {
  if (connection.type === directoryTypes.ldap)
    return connection.isActiveDirectory ? 'activeDirectory' : 'ldap';
  return connection.type === directoryTypes.entra ? 'entra' : 'google';
}

/** The attribute that each field is read from. A field with none is Lanyard's own. */
export type Mapping = Record<OwnedField, string>;

function mappingOf(attributes: string): Mapping {
  const [
    userName = '',
    firstName = '',
    lastName = '',
    email = '',
    mobile = '',
    employeeNumber = '',
    department = '',
  ] = attributes.split(' ');
  return { userName, firstName, lastName, email, mobile, employeeNumber, department };
}

export const usualMappings: Record<DirectoryKind, Mapping> = {
  activeDirectory: mappingOf('sAMAccountName givenName sn mail mobile employeeID department'),
  ldap: mappingOf('uid givenName sn mail mobile employeeNumber departmentNumber'),
  entra: mappingOf('userPrincipalName givenName surname mail mobilePhone employeeId department'),
  google: mappingOf(
    'primaryEmail name.givenName name.familyName primaryEmail phones.mobile.value externalIds.organization.value organizations.department',
  ),
};
