import { scim, scimPath } from '#contract/sync/scim';
import type { Gateway } from '../service/gateway.ts';
import type { Call } from './call.ts';

/** Plays a staffing agency's SCIM client, which looks an invented nurse up and then adds her. */
export async function connectAgency(gateway: Gateway, call: Call): Promise<void> {
  const { key } = await call(scim.createToken, { name: 'Staffing agency (simulated)' });
  const url = `${await gateway.address()}${scimPath}/Users`;
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/scim+json' };
  const nurse = {
    userName: 'yvale',
    externalId: 'agency-2041',
    name: { givenName: 'Ysolde', familyName: 'Vale' },
    emails: [{ type: 'work', value: 'yvale@lakeside.example' }],
  };
  await fetch(`${url}?filter=userName eq "${nurse.userName}"`, { headers });
  await fetch(url, { method: 'POST', headers, body: JSON.stringify(nurse) });
}
