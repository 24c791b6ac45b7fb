import { id, operations, z } from '#contract/platform/core';

const listenerSchema = z.object({
  isOn: z.boolean(),
  port: z.int(),
  /** Null while it is off. */
  url: z.string().nullable(),
  /** In PEM, for applications to trust. Null while it is off. */
  certificate: z.string().nullable(),
  /** False when only the service's own computer can connect. */
  isReachable: z.boolean(),
  /** Why it is on and not listening. */
  problem: z.string().nullable(),
});

export type LdapListener = z.infer<typeof listenerSchema>;

export const ldapEndpoint = operations('ldapEndpoint', {
  values: {
    route: 'GET /api/GetLdapApplicationConfig/{applicationId}',
    summary: 'The values to copy into an LDAP application, and whether the endpoint is listening',
    access: { audience: 'member', permission: 'applications.view' },
    input: z.strictObject({ applicationId: id }),
    output: z.object({
      listener: listenerSchema,
      bindDn: z.string(),
      peopleDn: z.string(),
      groupsDn: z.string(),
    }),
  },
  get: {
    route: 'GET /api/GetLdapEndpoint',
    summary: "The installation's LDAP endpoint",
    access: { audience: 'member', permission: 'applications.view' },
    output: listenerSchema,
  },
  set: {
    route: 'POST /api/SaveLdapEndpoint',
    summary: "Switch the installation's LDAP endpoint on or off, or move it to another port",
    access: { audience: 'person', permission: 'installation.manage' },
    audit: 'ldapEndpointSet',
    needsFreshFactor: true,
    input: z.strictObject({ isOn: z.boolean(), port: z.int().min(1).max(65_535).optional() }),
  },
});
