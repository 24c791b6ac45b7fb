// Enough of Microsoft Graph for the demo's own service to sync from. It listens on loopback, with the inbox.
import { directories, directoryTypes } from '../../contract/directories/index.ts';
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

/** Undefined for an address that is not its own, and null for what it does not have. */
export function answerAsEntra({ pathname, origin, searchParams }: URL): object | null | undefined {
  if (!pathname.startsWith(`${root}/`)) return undefined;
  const [kind, id, part] = pathname.split('/').slice(3);
  if (pathname.endsWith('/token')) return { access_token: 'simulated' };
  if (kind === 'groups')
    return part ? { value: users.slice(0, 4) } : id ? group : { value: [group] };
  if (id === 'delta') return { value: users, '@odata.deltaLink': origin + pathname };
  const filter = searchParams.get('$filter');
  if (id) return users.find((user) => user.id === id) ?? null;
  return { value: users.filter(({ mail }) => filter?.includes(`'${mail}'`) ?? true) };
}

/** It is left unsynced, so that there is a preview to look at. */
export async function connectSimulatedEntra(call: Call, port: number): Promise<void> {
  const address = `http://127.0.0.1:${port}${root}`;
  await call(directories.save, {
    name: 'Outpatient clinic (simulated)',
    connection: {
      type: directoryTypes.entra,
      tenantId: 'clinic',
      clientId: 'demo',
      signInUrl: address,
      apiUrl: address,
    },
    secret: 'simulated',
  });
}
