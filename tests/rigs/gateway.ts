// The demo's sandbox gateway on loopback, with a hook for what goes wrong on the way to it.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { sandboxPath } from '#contract/hosting/billing';
import { SandboxGateway, sandboxKeys } from '#main/demo/sandbox-gateway.ts';

export const cards = {
  visa: '4111111111111111',
  master: '5555555555554444',
  amex: '378282246310005',
  declined: '4000000000000002',
  timesOut: '4000000000000119',
};

export async function startGateway() {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-gateway-'));
  const file = path.join(folder, 'books.json');
  let sandbox = new SandboxGateway(file);
  const server = createServer((request, response) =>
    gateway.intercept ? gateway.intercept(request, response) : sandbox.answer(request, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}${sandboxPath}`;

  const gateway = {
    settings: { url, ...sandboxKeys, isTestMode: true, timeoutSeconds: 20 },
    /** When set, it answers in the sandbox's place. */
    intercept: undefined,
    /** The amounts that were taken from this customer. */
    chargesOf: (hostName) =>
      sandbox.charges.filter(({ customer }) => customer === hostName).map(({ amount }) => amount),
    restart: () => void (sandbox = new SandboxGateway(file)),
    async tokenise(number, expiry = '1235') {
      const response = await fetch(`${url}/Token/PaymentToken`, {
        method: 'POST',
        headers: { authorization: `Bearer ${sandboxKeys.publicKey}` },
        body: JSON.stringify({ card: { number, expiration_date: expiry, cvv: '737' } }),
      });
      return (await response.json()).token_response.payment_token;
    },
    close() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return gateway;
}
