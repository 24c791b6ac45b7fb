import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { audit } from '#contract/people/audit';
import { newCertificate } from '#tests/rigs/certificate.ts';
import { clientFor, lanyardIn } from '#tests/rigs/command.ts';
import { findProgram, freePort, root, skipReason, until } from '#tests/rigs/programs.ts';

/** The shipped configuration, with this test's addresses and files in it. */
function startNginx(folder, port, instances, { key, cert }) {
  writeFileSync(path.join(folder, 'tls-key'), key);
  writeFileSync(path.join(folder, 'tls-cert'), cert);
  const site = readFileSync(path.join(root, 'deploy/nginx.conf'), 'utf8')
    .replace(/lanyard-(\d):8470/g, (_, number) => instances[number - 1])
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/run/secrets', folder);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const file = path.join(folder, 'nginx.conf');
  writeFileSync(
    file,
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; ${scratch.join(' ')} ${site} }`,
  );
  return spawn(findProgram('nginx'), ['-c', file, '-e', `${folder}/errors`], { stdio: 'ignore' });
}

test("behind the shipped nginx configuration, a dead instance is passed over, news is not held back, and the log has the caller's address", async ({
  skip,
}) => {
  const reason = skipReason(findProgram('nginx') && findProgram('openssl'), 'nginx and openssl');
  skip(Boolean(reason), reason);
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-proxy-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const lanyard = lanyardIn(folder, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
  await lanyard.init();
  const [port, key, tls] = [await freePort(), await lanyard.apiKey(), newCertificate()];
  const url = `https://127.0.0.1:${port}`;
  const server = await lanyard.serve(
    '--public-url',
    url,
    '--trust-proxy',
    '127.0.0.1',
    '--metrics-from',
    '127.0.0.1',
  );
  onTestFinished(() => server.stop());
  const instances = [`127.0.0.1:${await freePort()}`, new URL(server.url).host];
  const nginx = startNginx(folder, port, instances, tls);
  onTestFinished(() => void nginx.kill());

  const ask = async (route, body) => {
    const headers = {
      authorization: `Bearer ${key}`,
      'content-type': 'application/json',
      'x-forwarded-for': '10.9.9.9',
    };
    const options = { method: body ? 'POST' : 'GET', headers, localAddress: '127.0.0.9' };
    return (
      await once(request(url + route, { ...options, ca: tls.cert }).end(body), 'response')
    )[0];
  };
  const statusOf = async (...asked) => (await ask(...asked)).resume().statusCode;
  await until(() => statusOf('/readyz').catch(() => false), 'nginx');

  const events = await ask('/api/Events');
  expect(await statusOf('/api/AddUser', '{"userName":"mchen","firstName":"Mei"}')).toBe(200);
  for await (const chunk of events) if (String(chunk).includes('"users"')) break;
  const { rows } = await clientFor(server.url, key)(audit.list, { event: 'userAdded' });
  expect(rows[0].sourceIp).toBe('127.0.0.9');
  expect(await statusOf('/metrics')).toBe(403);

  // Bare or with a value after them, these all give the page and no error.
  const pages = ['login/x', 'logout/x', 'confirmidentity/x', 'changepassword/x', 'activation'];
  for (const page of pages) expect([page, await statusOf(`/${page}`)]).toEqual([page, 200]);
});
