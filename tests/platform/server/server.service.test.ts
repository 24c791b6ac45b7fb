import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { request as requestSecurely } from 'node:https';
import { text } from 'node:stream/consumers';
import { expect, inject, onTestFinished, test } from 'vitest';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { headers, productVersion } from '#contract/platform/core';
import { tableExports } from '#contract/platform/exports';
import { groupedFingerprint, server } from '#contract/platform/server';
import { clientFor } from '#tests/rigs/command.ts';
import { finished } from '#tests/rigs/files.ts';
import { freePort, occupyPort, until } from '#tests/rigs/programs.ts';
import {
  expectRefusal,
  launchSecret,
  minute,
  newCompany,
  outcomes,
  startService,
} from '#tests/rigs/service.ts';

const isPostgres = Boolean(inject('postgres'));

async function instance(options) {
  const service = await startService(options);
  let closing;
  const close = () => (closing ??= service.close());
  onTestFinished(close);
  return { ...service, close };
}

async function installation(options) {
  const service = await instance(options);
  const company = await newCompany(service, { runsInstallation: true });
  const { accessToken } = await company.signIn('owner');
  const proof = () => ({ [headers.launchSecret]: launchSecret });
  return {
    ...service,
    company,
    accessToken,
    atDesk: clientFor(service.url, accessToken, proof),
    another: (more) => instance({ ...options, database: service.database, ...more }),
  };
}

const statusOf = async (url, sent) =>
  (await once(request(url, { headers: sent }).end(), 'response'))[0].resume().statusCode;

test("the details give the version, the database and every company's jobs", async () => {
  const service = await installation({ publicUrl: 'https://id.harbour.example' });
  const customer = await newCompany(service);
  const { call } = customer;
  await finished(call, await call(tableExports.start, { list: 'users.list', format: 'csv' }));

  const details = await service.atDesk(server.details);
  expect(details).toMatchObject({
    version: productVersion,
    publicUrl: 'https://id.harbour.example',
    database: {
      engine: isPostgres ? 'postgres' : 'sqlite',
      version: expect.stringMatching(/^\d+\.\d+/),
    },
    jobs: [{ kind: 'export', state: 'done', companyName: 'Harbour General' }],
    messagesWaiting: 0,
  });
  expect(details.database.bytes).toBeGreaterThan(100_000);
  await expectRefusal(call(server.details), 'forbidden');
});

test('an instance is listed while it runs, is a concern once silent, and leaves when stopped', async () => {
  const first = await installation();
  const second = await first.another();
  const read = () => first.atDesk(server.details);
  await until(async () => (await read()).instances.length === 2, 'the second instance');
  expect((await read()).instances).toMatchObject([
    { isThisOne: true, isAnswering: true },
    {
      isThisOne: false,
      isAnswering: true,
      name: expect.stringContaining(new URL(second.url).port),
    },
  ]);

  first.clock.now += minute;
  expect((await read()).concerns).toContainEqual(expect.stringContaining('has stopped answering'));
  await second.close();
  expect((await read()).instances).toHaveLength(1);
});

test('a console is told when it is behind the service', async () => {
  const { atDesk } = await installation();
  const isBehind = async (consoleVersion) =>
    (await atDesk(server.updateNotice, { consoleVersion })).isConsoleBehind;
  expect(await Promise.all(['0.0.9', productVersion, '10.0.0', undefined].map(isBehind))).toEqual([
    true,
    false,
    false,
    false,
  ]);
  await expectRefusal(isBehind('latest'), 'invalidInput');
});

test.runIf(isPostgres)('instances share one limit, which opens again after a minute', async () => {
  const first = await installation({ openCallsPerMinute: 3, trustedProxies: ['127.0.0.1'] });
  const second = await first.another();
  // The owner's own address is a site, whose limit is far higher.
  const asStranger = ({ url }) =>
    clientFor(url, undefined, () => ({ 'x-forwarded-for': '203.0.113.9' }));
  const tries = [first, second, first, second].map((at) => asStranger(at)(companies.handshake));
  expect(await outcomes(tries)).toEqual(['ok', 'ok', 'ok', 'tooManyRequests']);
  await asStranger(second)(companies.lookUp, { host: first.company.companyHostName });
  second.clock.now += minute + 1;
  expect((await asStranger(second)(companies.handshake)).isSetUp).toBe(true);
});

test.runIf(isPostgres)(
  "an instance is told of another's commits, and does not wait to look",
  async () => {
    const first = await installation();
    const second = await first.another();
    let heard = 0;
    second.runtime.commits.on(first.company.caller.companyId, () => (heard += 1));
    await until(async () => (await first.company.addPerson()) && heard > 0, 'word of a commit');
    expect(heard).toBeGreaterThan(0);
  },
);

test('a stop answers the request that is under way, and ends the event streams', async () => {
  const { url, accessToken, close } = await installation();
  const sent = { authorization: `Bearer ${accessToken}`, 'content-type': 'application/json' };
  const events = await fetch(`${url}/api/Events`, { headers: sent });
  const slow = request(`${url}/api/AddUser`, {
    method: 'POST',
    headers: { ...sent, expect: '100-continue' },
  });
  await once(slow, 'continue');

  const closing = close();
  await events.text();
  slow.end(JSON.stringify({ userName: 'last', firstName: 'Ada' }));
  const [response] = await once(slow, 'response');
  expect(await text(response)).toContain('"response_code":1');
  await closing;
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
});

test('metrics count by route, name nobody, and go only to the listed addresses', async () => {
  const { url, company, another } = await installation({ metricsFrom: ['127.0.0.0/8'] });
  const { uniqueUserId } = await company.addPerson();
  await company.call(users.get, { uniqueUserId });
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(metrics).toContain(
    'lanyard_http_requests_total{method="POST",route="/api/AddUser",status="200"} 1',
  );
  expect(metrics).toMatch(/^lanyard_database_up 1\n[^]*^lanyard_jobs\{state="running"\} 0$/m);
  expect(metrics).not.toContain(uniqueUserId);

  const relayed = (address) => ({ 'x-forwarded-for': address });
  expect(await statusOf(`${url}/metrics`, relayed('127.0.0.1'))).toBe(403);
  const proxied = await another({ metricsFrom: ['10.0.0.5'], trustedProxies: ['127.0.0.1'] });
  const askers = [{}, relayed('10.0.0.6'), relayed('10.0.0.5')];
  expect(await Promise.all(askers.map((sent) => statusOf(`${proxied.url}/metrics`, sent)))).toEqual(
    [403, 403, 200],
  );
});

test("a load balancer may ask a published service's probes by any name, and nothing else", async () => {
  const { url } = await instance({ publicUrl: 'https://id.harbour.example' });
  const asking = ['healthz', 'readyz', 'openapi.json'].map((route) =>
    statusOf(`${url}/${route}`, { host: '10.0.0.7:8470' }),
  );
  expect(await Promise.all(asking)).toEqual([200, 200, 403]);
});

/** As a paired console does: by any name, and judging the certificate by its fingerprint alone. */
async function askSharedDesk(port) {
  const options = { rejectUnauthorized: false, agent: false, headers: { host: 'front-desk' } };
  const asking = requestSecurely(`https://127.0.0.1:${port}/openapi.json`, options).end();
  const [response] = await once(asking, 'response');
  const { fingerprint256 } = new X509Certificate(response.socket.getPeerCertificate().raw);
  return { status: response.resume().statusCode, fingerprint: groupedFingerprint(fingerprint256) };
}

test('a shared desk keeps its certificate through a stop and a restart, until a new one is asked for', async () => {
  const desk = await installation();
  const sharing = async () => (await desk.atDesk(server.details)).sharing;
  expect(await sharing()).toMatchObject({ isOn: false, fingerprint: null, addresses: [] });
  const port = await freePort();
  await desk.atDesk(server.share, { isOn: true, port });
  const { fingerprint } = await sharing();
  expect(await askSharedDesk(port)).toEqual({ status: 200, fingerprint });
  expect(await desk.atDesk(server.isShared)).toEqual({ isOn: true });

  await desk.atDesk(server.share, { isOn: false });
  await expect(askSharedDesk(port)).rejects.toThrow('ECONNREFUSED');
  await desk.atDesk(server.share, { isOn: true });
  expect((await askSharedDesk(port)).fingerprint).toBe(fingerprint);

  await desk.atDesk(server.share, { isOn: true, newCertificate: true });
  const renewed = (await sharing()).fingerprint;
  expect((await desk.company.log({ event: 'sharingSet' }))[0].changes).toEqual({
    fingerprint: { before: fingerprint, after: renewed },
  });
  await desk.close();
  const restarted = await desk.another();
  await clientFor(restarted.url, desk.accessToken)(server.details);
  expect((await askSharedDesk(port)).fingerprint).toBe(renewed);
});

test('sharing says when its port is taken, and is refused from afar and on a server', async () => {
  const desk = await installation();
  const { port, release } = await occupyPort();
  await desk.atDesk(server.share, { isOn: true, port });
  expect((await desk.atDesk(server.details)).concerns).toContainEqual(
    expect.stringContaining('EADDRINUSE'),
  );
  await release();
  expect((await desk.atDesk(server.details)).sharing.problem).toBeNull();

  const off = { isOn: false };
  await expectRefusal(clientFor(desk.url, desk.accessToken)(server.share, off), 'sharingFromAfar');
  await expectRefusal(desk.anyone(server.isShared), 'launcherOnly');
  const served = clientFor((await desk.another({ launchSecret: undefined })).url, desk.accessToken);
  await expectRefusal(served(server.share, off), 'notADesk');
  expect((await served(server.details)).sharing).toBeNull();
});
