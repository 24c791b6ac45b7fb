// A site and a program that record what reaches them.
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';

const nameField = '<input name="username">';
const passwordField = '<input name="password" type="password">';
const form = (action, fields) =>
  `<form method="post" action="${action}">${fields}<button>Sign in</button></form>`;

/** Whatever is typed is reported at once, whether or not the form is sent. */
const reporter = `<script>addEventListener('input', ({ target }) =>
  navigator.sendBeacon('/typed', target.name))</script>`;

export async function startSite(elsewhere) {
  const [posted, typed] = [[], []];
  const pages = {
    '/login': `<input name="search">${form('/home', nameField + passwordField)}`,
    '/stalls': `<input name="search">${form('/home', nameField + passwordField)}<img src="/never" alt="">`,
    '/name': form('/password', nameField),
    '/password': form('/home', passwordField),
    '/leaves': `<script>location = '${elsewhere}/login'</script>`,
    '/orders': form('/home', '<input name="ward">'),
    '/home': '<h1>Welcome</h1><a href="/orders" target="_blank">Orders</a>',
  };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url === '/typed') typed.push(body);
    else if (body) posted.push(Object.fromEntries(new URLSearchParams(body)));
    if (request.url === '/never') return undefined;
    if (request.url === '/moved')
      return response.writeHead(302, { location: `${elsewhere}/login` }).end();
    response.writeHead(200, {
      'content-type': 'text/html; charset=utf-8',
      ...(body && request.url === '/home' && { 'set-cookie': 'visit=1; Max-Age=3600' }),
    });
    return response.end(reporter + (pages[request.url] ?? ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, posted, typed, close: () => server.close().closeAllConnections() };
}

export function recordingProgram(folder, name) {
  const program = path.join(folder, name);
  const record = `${program}.json`;
  const script = `const settings = Object.keys(process.env).filter((name) => /^LANYARD/.test(name));
    const fs = require('node:fs');
    fs.writeFileSync(__filename + '.part', JSON.stringify({ given: process.argv.slice(2), settings }));
    fs.renameSync(__filename + '.part', __filename + '.json');`;
  writeFileSync(program, `#!${process.execPath}\n${script}`, { mode: 0o755 });
  return { program, ran: () => (existsSync(record) ? JSON.parse(readFileSync(record)) : null) };
}
