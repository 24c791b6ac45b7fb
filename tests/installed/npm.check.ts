import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '#package.json' with { type: 'json' };
import { cacheFolder } from '#scripts/setup/shell.js';
import { cleanEnvironment } from '#tests/rigs/command.ts';
import { expect, heading, owner, signIn, test } from '#tests/rigs/console.ts';
import { callMain, withConsole } from '#tests/rigs/packaged.ts';
import { root } from '#tests/rigs/programs.ts';

let scratch, tarball;

/** As in a new terminal: with the machine's own Node, and nothing that `npm run` has added. */
function plainShell(folder) {
  const fromNpm = Object.keys(process.env).filter((name) => /^npm_/.test(name));
  const folders = process.env.PATH.split(path.delimiter).filter(
    (one) => !one.includes('node_modules'),
  );
  return cleanEnvironment({
    ...Object.fromEntries(fromNpm.map((name) => [name, undefined])),
    PATH: folders.join(path.delimiter),
    LANYARD_HOME: path.join(folder, 'profile'),
    XDG_CACHE_HOME: path.join(folder, 'cache'),
  });
}

function emptyFolder(changes = {}) {
  const folder = mkdtempSync(path.join(scratch, 'empty folder '));
  const env = { ...plainShell(folder), ...changes };
  const run = (program, args, input) =>
    execFileSync(program, args, { cwd: folder, env, input, encoding: 'utf8', stdio: 'pipe' });
  return { folder, env, run };
}

async function expectCommandsWork({ env, run }, lanyard) {
  expect(run(lanyard, ['--version']).trim()).toBe(manifest.version);
  const company = [
    '--name',
    'Harbour General',
    '--host',
    'harbour',
    '--email',
    'o@harbour.example',
  ];
  run(lanyard, ['init', ...company, '--admin', owner.userName, '--password-stdin'], owner.password);
  const findings = JSON.parse(run(lanyard, ['doctor', '--json']));
  expect([findings.models.state, findings.database.state]).toEqual(['ok', 'ok']);

  const server = spawn(lanyard, ['serve', '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(server, 'exit');
  const url = String(await once(server.stdout, 'data'))
    .trim()
    .replace('listening on ', '');
  try {
    for (const route of ['/healthz', '/login']) expect((await fetch(url + route)).status).toBe(200);
  } finally {
    server.kill();
  }
  // An older Node starts a newer one, which must hear the signal too.
  expect(await exited).toEqual([0, null]);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
  expect(JSON.parse(run(lanyard, ['audit', 'verify', '--json'])).intact).toBe(true);
}

async function expectConsoleOpens({ folder, env }, lanyard) {
  // Where Electron cannot be downloaded, this spares fetching the set-up's other runtime again.
  const cache = path.join(folder, 'cache/lanyard');
  mkdirSync(cache, { recursive: true });
  expect(readdirSync(cache).filter((name) => name.startsWith('electron'))).toEqual([]);
  if (existsSync(path.join(cacheFolder, 'electron-41.1.0')))
    symlinkSync(path.join(cacheFolder, 'electron-41.1.0'), path.join(cache, 'electron-41.1.0'));

  await withConsole([lanyard, 'open'], { home: folder, env }, async (page) => {
    await signIn(page, owner);
    await expect(heading(page)).toHaveText('Dashboard');
    expect(await callMain(page, 'checkCapture', { kind: 'face' })).toHaveProperty('engine');
  });
}

test.skip(process.platform === 'win32', 'Its commands are written for a POSIX system.');

test.beforeAll(() => {
  scratch = mkdtempSync(path.join(tmpdir(), 'lanyard-npm-'));
  const { run, folder } = emptyFolder();
  const [{ filename, files }] = Object.values(JSON.parse(run('npm', ['pack', '--json', root])));
  tarball = path.join(folder, filename);
  expect(files.map((file) => file.path)).toEqual(
    expect.arrayContaining([
      'LICENSE',
      'NOTICE',
      'dist/THIRD-PARTY-LICENSES.txt',
      'dist/main/tray.png',
    ]),
  );
  console.log(`The machine's Node is ${run('node', ['--version'])}`);
});

test.afterAll(() => rmSync(scratch, { recursive: true, force: true }));

for (const [source, specifier] of [
  ['the tarball', () => tarball],
  ['a git URL', () => `git+${pathToFileURL(root)}`],
]) {
  test(`from ${source}, in an empty folder, the commands work and the console opens`, async () => {
    const place = emptyFolder();
    place.run('npm', ['install', '--prefix=.', specifier()]);
    const lanyard = path.join(place.folder, 'node_modules/.bin/lanyard');
    await expectCommandsWork(place, lanyard);
    await expectConsoleOpens(place, lanyard);
  });
}

for (const flags of [['--omit=optional'], ['--omit=optional', '--ignore-scripts']]) {
  test(`a server installed with -g ${flags.join(' ')} needs no Electron, display or compiler`, async () => {
    const place = emptyFolder({ DISPLAY: '', WAYLAND_DISPLAY: '', CC: 'false', CXX: 'false' });
    place.run('npm', ['install', '-g', `--prefix=${place.folder}`, ...flags, tarball]);
    expect(readdirSync(path.join(place.folder, 'bin'))).toEqual(['lanyard']);
    const lanyard = path.join(place.folder, 'bin/lanyard');
    await expectCommandsWork(place, lanyard);
    expect(() => place.run(lanyard, [])).toThrow('There is no display');
    const files = readdirSync(place.folder, { recursive: true });
    expect(files.filter((file) => path.basename(file) === 'electron')).toEqual([]);
  });
}
