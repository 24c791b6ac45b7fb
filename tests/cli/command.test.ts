import Sqlite from 'better-sqlite3';
import { randomBytes } from 'node:crypto';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect } from 'vitest';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { occupyPort } from '#tests/rigs/programs.ts';
import { scimClient } from '#tests/sync/scim/rig.ts';

const withoutDesktop = { DBUS_SESSION_BUS_ADDRESS: 'disabled:', DISPLAY: '', WAYLAND_DISPLAY: '' };

const test = base.extend({
  home: async ({ task: _ }, use) => {
    const home = mkdtempSync(path.join(tmpdir(), 'lanyard-command-'));
    await use(home);
    rmSync(home, { recursive: true, force: true });
  },
  lanyard: ({ home }, use) => use(lanyardIn(home, withoutDesktop)),
});
const onLinux = test.runIf(process.platform === 'linux');

function expectOneSentence({ code, stdout, stderr }, sentence) {
  expect({ code, stdout, lines: stderr.trim().split('\n') }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringMatching(sentence)],
  });
}

test('init, sample, api-key and serve give a service that scripts and the owner can use', async ({
  lanyard,
}) => {
  await lanyard.init();
  await lanyard.json(['sample', '--users', '30', '--audit', '10', '--company', 'harbour']);
  const server = await lanyard.serve();
  // The command shares the file with the running service.
  const call = clientFor(server.url, await lanyard.apiKey(6));
  expect((await call(users.list)).total).toBe(31);
  expect(
    (
      await clientFor(server.url)(sessions.signIn, {
        userName: owner.userName,
        password: owner.password,
      })
    ).state,
  ).toBe('enrolmentNeeded');
  expect(await lanyard.json(['audit', 'verify'])).toEqual({ records: 45, intact: true });
  const { key } = await lanyard.json(['api-key', 'create', '--scim']);
  expect((await scimClient(server.url, key).get('Users')).totalResults).toBe(31);
  expect(await server.stop()).toBe(0);
});

test('after kill -9, every enrolment that was confirmed is there', async ({ lanyard }) => {
  await lanyard.init();
  const key = await lanyard.apiKey();
  let server = await lanyard.serve();
  let call = clientFor(server.url, key);
  const confirmed = [];
  const enrol = async (number) => {
    const { uniqueUserId } = await call(users.add, {
      userName: `nurse${number}`,
      firstName: 'Nurse',
    });
    confirmed.push(
      await call(badges.enrol, {
        uniqueUserId,
        ...badgeFromHex(`1E0000${10 + number}`),
        sourceType: 'Reader',
      }),
    );
    if (confirmed.length === 10) await server.stop('SIGKILL');
  };
  await Promise.allSettled(Array.from({ length: 60 }, (_, number) => enrol(number)));

  server = await lanyard.serve();
  call = clientFor(server.url, key);
  expect(confirmed.length).toBeGreaterThanOrEqual(10);
  for (const { identifier, uniqueUserId } of confirmed)
    expect((await call(badges.lookUp, { identifier })).user.uniqueUserId).toBe(uniqueUserId);
  expect((await lanyard.json(['audit', 'verify'])).intact).toBe(true);
  await server.stop();
});

test('badge decode needs no set-up, and says why it cannot decode', async ({ lanyard, home }) => {
  const decode = (format, bits) => ['badge', 'decode', '--format', format, bits];
  expect(await lanyard.json(decode('H10301', '10111011000000110010000110'))).toEqual({
    facility: '118',
    card: '1603',
  });
  expect(await lanyard.json(decode('h10302', '1000000100100101100011000100011111010'))).toEqual({
    facility: null,
    card: '307807357',
  });
  expectOneSentence(
    await lanyard.run(decode('C1K35', '00000001101111000000001001001010100')),
    /parity/,
  );
  expectOneSentence(
    await lanyard.run(decode('H10301', '1011')),
    /has 26 bits, and the input has 4/,
  );
  expectOneSentence(await lanyard.run(decode('H99', '1011')), /Choose one of H10301/);
  expect(readdirSync(home)).toEqual([]);
});

test('mistakes get one sentence that names the cause', async ({ lanyard, home }) => {
  const init = [
    'init',
    '--name',
    'H',
    '--host',
    'h',
    '--admin',
    'a',
    '--email',
    'a@h.example',
    '--password-stdin',
  ];
  expectOneSentence(await lanyard.run(['api-key', 'create', '--role', '1']), /lanyard init/);
  expectOneSentence(await lanyard.run(['api-key', 'create']), /--role <id> or --scim/);
  expectOneSentence(await lanyard.run(init, 'short'), /--password-stdin: The password still needs/);
  expectOneSentence(await lanyard.run(init, 'Welcome123!'), /--password-stdin: .* too common/);
  expect(readdirSync(home)).toEqual([]);

  await lanyard.init();
  expectOneSentence(await lanyard.run(init, owner.password), /already set up/);
  expectOneSentence(
    await lanyard.run(['api-key', 'create', '--role', '77']),
    /No role has the id 77/,
  );
  expectOneSentence(
    await lanyard.run(['audit', 'verify', '--company', 'other']),
    /No company has the host name other/,
  );
  expectOneSentence(await lanyard.run(['sample', '--users', 'many']), /whole number/);
  expectOneSentence(await lanyard.run(['serve', '--tls-cert', 'a.pem']), /given together/);
  const busy = await occupyPort();
  expectOneSentence(
    await lanyard.run(['serve', '--port', String(busy.port)]),
    /Another program is using port/,
  );
  await busy.release();
});

test('audit verify fails on an edited record', async ({ lanyard, home }) => {
  await lanyard.init();
  new Sqlite(path.join(home, 'lanyard.db'))
    .exec(
      "drop trigger audit_records_no_update; update audit_records set actor_name = 'x' where sequence = 2",
    )
    .close();
  const { code, stdout, stderr } = await lanyard.run(['audit', 'verify', '--json']);
  expect([code, JSON.parse(stdout).intact, stderr]).toEqual([
    1,
    false,
    expect.stringContaining('record 2'),
  ]);
});

onLinux(
  'with no keychain the key is an owner-only file, and a missing one is never replaced',
  async ({ lanyard, home }) => {
    await lanyard.init();
    const keyFile = path.join(home, 'data-key');
    expect(
      [keyFile, path.join(home, 'lanyard.db')].map((file) => statSync(file).mode & 0o777),
    ).toEqual([0o600, 0o600]);
    expect(await lanyard.json(['doctor'])).toMatchObject({
      keychain: { state: 'warning' },
      database: { state: 'ok' },
      clock: { state: 'ok' },
    });

    rmSync(keyFile);
    expectOneSentence(await lanyard.run(['serve', '--port', '0']), /its key is not in .*data-key/);
    expect(existsSync(keyFile)).toBe(false);
  },
);

test('a server takes its key from the environment, and stores none', async ({ home }) => {
  const keyed = (key) => lanyardIn(home, { ...withoutDesktop, LANYARD_DATA_KEY: key });
  await keyed(randomBytes(32).toString('base64')).init();
  expect(existsSync(path.join(home, 'profile.json'))).toBe(false);
  expectOneSentence(
    await keyed(randomBytes(32).toString('base64')).run(['audit', 'verify']),
    /does not belong/,
  );
  expectOneSentence(await keyed('short').run(['audit', 'verify']), /not 32 bytes/);
});

test('doctor needs no set-up, and reports damage in the middle of the file without touching it', async ({
  lanyard,
  home,
}) => {
  expect(await lanyard.json(['doctor'])).toMatchObject({
    models: { state: 'ok', detail: expect.stringContaining('dlib') },
    database: { state: 'warning', remedy: expect.stringContaining('lanyard init') },
  });
  await lanyard.init();
  const file = path.join(home, 'lanyard.db');
  const damaged = readFileSync(file).fill(0xab, 40_960, 49_152);
  writeFileSync(file, damaged);
  const { code, stdout } = await lanyard.run(['doctor', '--json']);
  expect([code, JSON.parse(stdout).database]).toMatchObject([
    1,
    { state: 'failed', detail: expect.stringContaining('damaged') },
  ]);
  expect(readFileSync(file).equals(damaged)).toBe(true);
});

onLinux('with no display, opening the console says what to do', async ({ lanyard }) => {
  expectOneSentence(await lanyard.run([]), /no display.*xvfb-run/);
});
