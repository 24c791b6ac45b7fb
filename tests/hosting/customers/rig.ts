// An installation with its operator, and the MSPs and customers that it hosts.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll } from 'vitest';
import { customers, switching } from '#contract/hosting/customers';
import { readEnvelope, requestFor, unwrap } from '#contract/platform/core';
import { lightClientFor } from '#tests/rigs/command.ts';
import { useWards } from '#tests/rigs/ward.ts';

export const newHostName = () => `c-${randomUUID().slice(0, 13)}`;

export const newAccount = (fields) => ({
  companyName: 'Birchwood Clinic',
  hostName: newHostName(),
  firstName: 'Amara',
  userName: 'amara',
  email: `${randomUUID()}@birchwood.example`,
  ownerAccess: 'temporaryPassword',
  ...fields,
});

export function useHosting(serverOptions) {
  const rig = useWards(serverOptions);
  beforeAll(async () => {
    if (!rig.clock) return;
    rig.operator = await rig.newCompany({ runsInstallation: true });
    rig.operate = rig.operator.call;
  });

  /** The usual test company, with all its helpers, made an MSP. */
  rig.newMsp = async () => {
    const msp = await rig.newCompany();
    const { db } = rig.runtime.read(msp.caller);
    await db
      .updateTable('companies')
      .set({ name: 'Northwind IT', mspCode: randomUUID() })
      .execute();
    return { ...msp, hostName: msp.companyHostName };
  };

  rig.link = ({ companyHostName: hostName }, msp) =>
    rig.operate(customers.edit, { hostName, mspHostName: msp?.hostName ?? null });

  rig.newCustomerOf = async (msp) => {
    const customer = await rig.newCompany();
    await rig.link(customer, msp);
    return { ...customer, hostName: customer.companyHostName };
  };

  rig.setStatus = ({ companyHostName: hostName }, status) =>
    rig.operate(customers.setStatus, { hostName, status });

  /** Calls as the person of `session` does while they manage that customer. */
  rig.enter = async (session, { companyHostName }) => {
    const { token } = await session(switching.enter, { companyHostName });
    return Object.assign(lightClientFor(rig.url, token), { token });
  };

  /** Calls the service on loopback, as a browser does that has come by another name. */
  rig.at =
    (host, headers) =>
    async (operation, input = {}) => {
      const { method, path, body } = requestFor(operation, input);
      const all = { host, 'content-type': 'application/json', ...headers };
      const sending = request(rig.url + path, { method, headers: all }).end(body);
      return unwrap(readEnvelope(await text((await once(sending, 'response'))[0])));
    };
  return rig;
}
