// Enough of Microsoft Graph for the demo's own service to sync from. It listens on loopback, with the inbox.
import { directories, directoryTypes, type EntraConnection } from '#contract/sync/directories';
import type { Call } from './call.ts';

const root = '/simulated-entra';

const users = [
  'Amara Diallo',
  'Björn Lindqvist',
  'Chloe Tan',
  'Dev Patel',
  'Esther Cohen',
  'Femi Ojo',
].map((name, index) => {
  const [givenName = '', surname = ''] = name.split(' ');
  const mail = `${givenName.charAt(0)}${surname}@clinic.lakeside.example`.toLowerCase();
  return {
    id: `person-${index}`,
    givenName,
    surname,
    mail,
    userPrincipalName: mail,
    department: 'Outpatient clinic',
  };
});

const group = { id: 'nurses', displayName: 'Clinic nurses' };

const managedDevices = [
  ['ICU-01', 'Windows', '10.0.26100', 'compliant'],
  ['ICU-02', 'Windows', '10.0.22631', 'noncompliant'],
  ['Ward iPad (simulated)', 'iOS', '18.2', 'compliant'],
  ['Porter phone (simulated)', 'Android', '15', 'inGracePeriod'],
].map(([deviceName, operatingSystem, osVersion, complianceState], index) => ({
  ...{ id: `device-${index}`, serialNumber: `SIM-40${index}7` },
  ...{ deviceName, operatingSystem, osVersion, complianceState },
}));

/** Undefined for an address that is not its own, and null for what it does not have. */
export function answerAsEntra({ pathname, origin, searchParams }: URL): object | null | undefined {
  if (!pathname.startsWith(`${root}/`)) return undefined;
  const [kind, id, part] = pathname.split('/').slice(3);
  if (pathname.endsWith('/token')) return { access_token: 'simulated' };
  if (kind === 'deviceManagement') return { value: managedDevices };
  if (kind === 'groups')
    return part ? { value: users.slice(0, 4) } : id ? group : { value: [group] };
  if (id === 'delta') return { value: users, '@odata.deltaLink': origin + pathname };
  const filter = searchParams.get('$filter');
  if (id) return users.find((user) => user.id === id) ?? null;
  return { value: users.filter(({ mail }) => filter?.includes(`'${mail}'`) ?? true) };
}

export function simulatedTenant(port: number): Omit<EntraConnection, 'type'> {
  const address = `http://127.0.0.1:${port}${root}`;
  return { tenantId: 'clinic', clientId: 'demo', signInUrl: address, apiUrl: address };
}

/** It is left unsynced, so that there is a preview to look at. */
export async function connectSimulatedEntra(call: Call, port: number): Promise<void> {
  await call(directories.save, {
    name: 'Outpatient clinic (simulated)',
    connection: { type: directoryTypes.entra, ...simulatedTenant(port) },
    secret: 'simulated',
  });
}
