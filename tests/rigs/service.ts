// The real service over HTTP, on the engine of the running project, with a clock that tests move.
import { generateKeyPairSync, randomBytes, randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, inject } from 'vitest';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { audit } from '#contract/people/audit';
import { stations } from '#contract/people/stations';
import { users } from '#contract/people/users';
import { headers } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { stationHeaders } from '#main/service/station-key.ts';
import { commandActor, createApiKey, createCompany, findCompanyId, openService } from '#service';
import { userNamed } from '#service/people/users';
import { startSession } from '#service/sign-in/sessions';
import { lightClientFor } from './command.ts';
import { scratchFolder } from './programs.ts';

export const password = 'Harbour-Lantern-42';
export const pin = '482913';
export const launchSecret = 'secret made at launch';
export const verification = { method: 'inPerson', ticket: 'INC-1042' };
export const minute = 60_000;
export const day = 1440 * minute;

const postgres = inject('postgres');
const made = { folders: [], databases: [] };

async function administer(statements) {
  const admin = new pg.Client(`${postgres.url}/postgres`);
  await admin.connect();
  for (const statement of statements) await admin.query(statement);
  await admin.end();
}

/** service-setup.ts calls this after each file. */
export async function removeDatabases() {
  for (const folder of made.folders.splice(0)) rmSync(folder, { recursive: true, force: true });
  const names = made.databases.splice(0);
  if (names.length > 0)
    await administer(names.map((name) => `drop database if exists ${name} (force)`));
}

/** Empty, or a copy of `original`. */
export async function newDatabase(original) {
  const folder = mkdtempSync(path.join(scratchFolder(), 'lanyard-service-'));
  made.folders.push(folder);
  const file = path.join(folder, 'lanyard.db');
  if (!postgres && original) writeFileSync(file, original.content);
  if (!postgres) return { file };

  const name = `test_${randomBytes(6).toString('hex')}`;
  const template = original?.name ?? 'template1';
  await administer([`create database ${name} template ${template}`]);
  made.databases.push(name);
  return { file, url: `${postgres.url}/${name}` };
}

const usualKey = randomBytes(32);
let migrated;

/** Each worker migrates once, which takes longer than most tests. */
async function migrateOne() {
  const database = await newDatabase();
  await (await openService({ database, dataKey: async () => usualKey })).close();
  if (!postgres) return { content: readFileSync(database.file) };
  const name = database.url.split('/').at(-1);
  made.databases = made.databases.filter((other) => other !== name);
  return { name };
}

/** Moving `now` lets time pass. `jump` sets the clock wrong, or right again, while none does. */
function newClock(now) {
  const clock = {
    now,
    error: 0,
    jump(by) {
      clock.now += by;
      clock.error += by;
    },
  };
  return clock;
}

export async function startService({
  database,
  dataKey = usualKey,
  now = Date.parse('2031-03-04T09:00:00Z'),
  clock = newClock(now),
  ...serverOptions
} = {}) {
  const location = database ?? (await newDatabase(await (migrated ??= migrateOne())));
  const service = await openService({
    database: location,
    dataKey: async () => dataKey,
    clock: () => clock.now,
    uptime: () => clock.now - clock.error,
  });
  const server = await service.listen({
    listen: '127.0.0.1',
    port: 0,
    launchSecret,
    // Every peer of the tests is on loopback.
    allowsLocalTargets: true,
    log: pino({ level: 'error' }),
    ...serverOptions,
  });
  return {
    url: server.url,
    runtime: service.runtime,
    database: location,
    dataKey,
    clock,
    anyone: lightClientFor(server.url),
    embedded: lightClientFor(server.url, undefined, () => ({
      [headers.launchSecret]: launchSecret,
    })),
    /** For a service that trusts 127.0.0.1 as its proxy. */
    from: (address, token) =>
      lightClientFor(server.url, token, () => ({ 'x-forwarded-for': address })),
    close: () => server.close().then(service.close),
  };
}

/** One service for the file. Each test makes a company of its own in it. */
export function useService(serverOptions) {
  const rig = { newCompany: (options) => newCompany(rig, options) };
  beforeAll(
    async () => void (postgres?.skipped || Object.assign(rig, await startService(serverOptions))),
  );
  afterAll(() => rig.close?.());
  return rig;
}

export async function newCompany(rig, { runsInstallation = false, timeZone } = {}) {
  const companyHostName = `company-${randomUUID()}`;
  const actor = commandActor('test');
  const input = {
    companyName: 'Harbour General',
    hostName: companyHostName,
    firstName: 'Grace',
    lastName: 'Okoro',
    userName: 'owner',
    email: 'owner@harbour.example',
    password,
    timeZone,
  };
  const { uniqueUserId: ownerId } = await createCompany(rig, { actor, runsInstallation }, input);
  const caller = {
    companyId: await findCompanyId(rig.runtime, companyHostName),
    actor,
  };

  const keyFor = (roleId, name) =>
    rig.runtime.write(caller, 'apiKeyCreated', (context) =>
      createApiKey(context, { roleId, name }),
    );
  const as = async (roleId) => lightClientFor(rig.url, await keyFor(roleId));
  const call = await as(1);
  const signInBy =
    (client) =>
    (userName, secret = password) =>
      client(sessions.signIn, { companyHostName, userName, password: secret });
  const signIn = signInBy(rig.embedded);

  /** Someone who would be asked for a second factor gets a session as from before they enrolled it. */
  async function tokensOf(userName, station) {
    const step = await (station ? signInBy(station.call) : signIn)(userName);
    if (step.state !== 'factorNeeded') return step;
    const { tokens } = await rig.runtime.transact(caller, undefined, async (context) =>
      startSession(context, await userNamed(context, userName), {
        factors: 'password',
        isAtEmbeddedConsole: 1,
        address: '127.0.0.1',
        stationKey: station?.publicKey,
      }),
    );
    return tokens;
  }

  const setSecrets = async ({ uniqueUserId }, answers) => {
    const { flowId } = await call(factors.startEnrolment, {
      uniqueUserId,
      factors: Object.keys(answers),
      verification,
    });
    await call(factors.finishEnrolment, { flowId, answers });
  };
  const enrol = ({ uniqueUserId }, uid, extra) =>
    call(badges.enrol, { uniqueUserId, ...badgeFromHex(uid), sourceType: 'Reader', ...extra });

  return {
    companyHostName,
    caller,
    ownerId,
    call,
    keyFor,
    as,
    /** At the embedded console, where an administrator who has no second factor needs none. */
    signIn,
    signInElsewhere: signInBy(rig.anyone),
    tokensOf,
    setSecrets,
    enrol,
    session: async (userName = 'owner') =>
      lightClientFor(rig.url, (await tokensOf(userName)).accessToken),
    log: async (filter) => (await call(audit.list, { pageSize: 200, ...filter })).rows,
    lookUp: (uid) => call(badges.lookUp, badgeFromHex(uid)),
    deactivate: (...people) => call(users.setStatus, { ...selected(...people), status: 0 }),

    async addPerson({ secrets, uid, ...fields } = {}) {
      const user = await call(users.add, {
        userName: `user-${randomUUID()}`,
        firstName: 'Zoë',
        lastName: 'Okafor',
        ...fields,
      });
      if (secrets) await setSecrets(user, secrets);
      return { ...user, badge: uid && (await enrol(user, uid)) };
    },

    /** A console with a key of its own. `call` signs its requests. */
    async newStation({ isEmbedded = true } = {}) {
      const { privateKey } = generateKeyPairSync('ed25519');
      const sign = (request) => ({
        ...stationHeaders(privateKey, request, rig.clock.now),
        ...(isEmbedded && { [headers.launchSecret]: launchSecret }),
      });
      const register = lightClientFor(rig.url, (await tokensOf('owner')).accessToken, sign);
      const station = await register(stations.register, { name: 'Ward 4' });
      const signed = lightClientFor(rig.url, undefined, sign);
      const tap = (uid) =>
        signed(sessions.answer, {
          companyHostName,
          factor: 'badge',
          answer: badgeFromHex(uid).identifier,
        });
      const publicKey = sign({ path: '', body: '' })[headers.stationKey];
      return { ...station, publicKey, sign, register, call: signed, tap };
    },
  };
}

export const selected = (...people) => ({
  uniqueUserIdList: people.map(({ uniqueUserId }) => uniqueUserId),
});

/** The failure that a call ends in. The test fails if it succeeds. */
export function failure(calling) {
  return calling.then(
    (value) => expect.unreachable(`Expected a refusal, and got ${JSON.stringify(value)}`),
    (error) => error.failure ?? Promise.reject(error),
  );
}

export async function expectRefusal(calling, error) {
  expect((await failure(calling)).error).toBe(error);
}

/** The error names of calls made at once, with 'ok' for those that succeeded, sorted. */
export async function outcomes(calls) {
  const settled = await Promise.allSettled(calls);
  return settled
    .map((result) => (result.status === 'fulfilled' ? 'ok' : result.reason.failure.error))
    .sort();
}
