import { verify } from '@node-rs/argon2';
import path from 'node:path';
import { signInLog } from '#contract/access/sign-in-log';
import { sessions } from '#contract/sign-in/sessions';
import { hashSecret } from '#service/sign-in/factors';
import { cpuSecondsOf, newHospital, password, setPolicy, userAgent } from './hospital.ts';
import { callBy, send } from './light-http.ts';
import { oidcApplication } from './oidc-browser.ts';
import { median, timed } from './timing.ts';

const atOnce = 16;
const eachRound = 160;
const addressOf = (number) => `10.${number % 50}.4.${number % 250}`;

/** `work` is given the number of the call, and of the caller who makes it. */
async function perSecond(work, count = eachRound) {
  let started = 0;
  const worker = async (_, caller) => {
    while (started < count) await work((started += 1), caller);
  };
  return (count * 1000) / (await timed(() => Promise.all(Array.from({ length: atOnce }, worker))));
}

/** The median rate of each of these, in turn. The first rounds only warm them up. */
async function ratesInTurn(works) {
  const rates = works.map(() => []);
  for (let round = 0; round < 10; round += 1)
    for (const [index, work] of works.entries()) rates[index].push(await perSecond(work));
  return rates.map((each) => median(each.slice(5)));
}

/** One at a time, with whatever the service does in the background meanwhile. */
async function statementsFor({ relay }, work) {
  const [warmUps, count] = [20, 50];
  for (let number = 0; number < warmUps; number += 1) await work(number);
  const before = relay.statements;
  for (let number = warmUps; number < warmUps + count; number += 1) await work(number);
  return (relay.statements - before) / count;
}

const passwordSignIns =
  ({ url }, people) =>
  async (number) => {
    const { userName } = people[number % people.length];
    const from = { 'user-agent': userAgent, 'x-forwarded-for': addressOf(number) };
    const via = (route, options) => send(url + route, options);
    const { state } = await callBy(via, sessions.signIn, { userName, password }, from);
    if (state !== 'signedIn') throw new Error(`A sign-in ended in ${state}.`);
  };

async function withHospital(scratch, name, engine, measure) {
  const hospital = await newHospital(path.join(scratch, name), { engine, users: 5000 });
  try {
    const [instance, people] = [await hospital.serve(), hospital.withoutApp.slice(0, 1000)];
    await setPolicy(instance.call, people);
    const figures = await measure({ hospital, instance, people });
    const [{ decidedBy }] = (await instance.call(signInLog.list, {})).rows;
    if (!decidedBy?.endsWith('Rule 10')) throw new Error(`${decidedBy} decided the sign-ins.`);
    return figures;
  } finally {
    await hospital.remove();
  }
}

const bareHashes = async () => {
  const hashed = await hashSecret(password);
  return () => verify(hashed, password);
};

const rate = { unit: 'a second', isFloor: true };

export const measureSignIns = (scratch) =>
  withHospital(scratch, 'sign-ins', 'sqlite', async ({ instance, people }) => {
    const [ours, theirs] = await ratesInTurn([
      passwordSignIns(instance, people),
      await bareHashes(),
    ]);
    const name = 'Password sign-ins on SQLite';
    return { name, ours, against: 'bare Argon2id', theirs, limit: 0.85, ...rate };
  });

export const measureSignInsOnPostgres = (scratch) =>
  withHospital(scratch, 'sign-ins-postgres', 'postgres', async ({ hospital, instance, people }) => {
    const distant = await hospital.serve({ roundTripMs: 2 });
    const [near, far, bare] = await ratesInTurn([
      passwordSignIns(instance, people),
      passwordSignIns(distant, people),
      await bareHashes(),
    ]);
    const statements = await statementsFor(distant, passwordSignIns(distant, people.slice(500)));
    const loggedWrite = (number) =>
      distant.call(sessions.endAll, { uniqueUserIdList: [people[number % people.length].id] });
    const [logged] = await ratesInTurn([loggedWrite]);
    const name = 'Password sign-ins on PostgreSQL';
    return [
      { name, ours: near, against: 'bare Argon2id', theirs: bare, limit: 0.6, ...rate },
      {
        name: `${name} 2 ms away`,
        ours: far,
        against: 'loopback',
        theirs: near,
        limit: 0.8,
        ...rate,
      },
      { name: 'Statements for /Token', ours: statements, unit: 'statements', limit: 14 },
      { name: 'Logged writes with no hash, 2 ms away', ours: logged, unit: rate.unit },
    ];
  });

export const measureOidc = (scratch) =>
  withHospital(scratch, 'oidc', 'postgres', async ({ hospital, instance, people }) => {
    let current = await hospital.serve({ roundTripMs: 0 });
    const application = await oidcApplication(() => current.url);
    const tokens = [];
    const signIn = async (number, caller = 0) => {
      tokens[caller] = await application.signIn(people[number % people.length], addressOf(number));
    };
    const refresh = async (_, caller) =>
      (tokens[caller] = await application.refresh(tokens[caller]));
    const statements = await statementsFor(current, signIn);
    await current.stop();
    current = instance;

    const perCpuSecond = async (work, count) => {
      await perSecond(work, count);
      const before = cpuSecondsOf(instance.pid);
      await perSecond(work, count);
      return count / (cpuSecondsOf(instance.pid) - before);
    };
    const ofCpu = { unit: "for each second of the service's CPU", isFloor: true };
    return [
      { name: 'A whole OIDC sign-in', ours: statements, unit: 'statements', limit: 50 },
      { name: 'Whole OIDC sign-ins', ours: await perCpuSecond(signIn, 1000), limit: 45, ...ofCpu },
      { name: 'Refreshes', ours: await perCpuSecond(refresh, 4000), limit: 360, ...ofCpu },
    ];
  });
