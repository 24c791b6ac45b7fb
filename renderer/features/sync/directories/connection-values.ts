import type { InputOf } from '#contract/platform/core';
import {
  directoryTypes,
  usualAddresses,
  usualLdapPorts,
  type directories,
  type Directory,
  type DirectoryKind,
  type LdapConnection,
} from '#contract/sync/directories';

/** The fields of every kind of connection, as a form holds them. */
export function valuesOf(kind: DirectoryKind, name: string, connection?: Directory['connection']) {
  return {
    ...{ name, secret: '', host: '', security: 'tls' as LdapConnection['security'] },
    ...{ authority: '', bindName: '', baseDn: '', filter: '' },
    ...{ readsComputers: false, isEnableAdFunctionsAdmin: false },
    ...{ tenantId: '', clientId: '', adminEmail: '' },
    ...usualAddresses[kind === 'google' ? kind : 'entra'],
    ...connection,
    port: String(connection && 'port' in connection ? connection.port : usualLdapPorts.tls),
  };
}

export type ConnectionValues = ReturnType<typeof valuesOf>;

export function connectionOf(
  kind: DirectoryKind,
  values: ConnectionValues,
): InputOf<typeof directories.test>['connection'] {
  const { signInUrl, apiUrl, tenantId, clientId, adminEmail } = values;
  if (kind === 'entra')
    return { type: directoryTypes.entra, tenantId, clientId, signInUrl, apiUrl };
  if (kind === 'google') return { type: directoryTypes.google, adminEmail, signInUrl, apiUrl };
  const {
    host,
    security,
    authority,
    bindName,
    baseDn,
    filter,
    readsComputers,
    isEnableAdFunctionsAdmin,
  } = values;
  return {
    ...{ type: directoryTypes.ldap, isActiveDirectory: kind === 'activeDirectory' },
    ...{ host, port: Number(values.port) || 0, security, authority, bindName, baseDn, filter },
    ...{ readsComputers, isEnableAdFunctionsAdmin },
  };
}
