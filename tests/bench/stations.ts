import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import path from 'node:path';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { roleIds } from '#contract/people/roles';
import { stations } from '#contract/people/stations';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { newCluster } from '#tests/rigs/cluster.ts';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { SimulatedStation } from './simulated-station.ts';

const count = 200;
const { password } = owner;
const verification = { method: 'inPerson', ticket: 'INC-1' };

/** A help-desk worker who has a token, and someone whose badge is tapped at their desk. */
async function newOperator(call, number) {
  const add = (userName, roleId) => call(users.add, { userName, firstName: 'Desk', roleId });
  const { uniqueUserId, userName } = await add(`desk${number}`, roleIds.helpDesk);
  const enrolment = { uniqueUserId, factors: ['password'], verification };
  const { flowId } = await call(factors.startEnrolment, enrolment);
  await call(factors.finishEnrolment, { flowId, answers: { password } });
  const token = { serial: `H-${number}`, secret: randomBytes(20).toString('hex') };
  let presses = 0;
  const pressToken = () => hotp(presses++, 6, token.secret);
  await call(hardwareTokens.add, { ...token, type: 'hotp' });
  const { serial } = token;
  await call(hardwareTokens.activate, { uniqueUserId, serial, code: pressToken(), verification });
  const patron = {
    uniqueUserId: (await add(`patron${number}`)).uniqueUserId,
    uid: (0x10000000 + number).toString(16),
  };
  const badge = { ...badgeFromHex(patron.uid), sourceType: 'Reader' };
  await call(badges.enrol, { uniqueUserId: patron.uniqueUserId, ...badge });
  return { operator: { userName, password, pressToken }, patron };
}

async function workForAMinute(engine, lanyard) {
  await lanyard.json(['sample', '--users', '10000', '--audit', '100000']);
  const key = await lanyard.apiKey(roleIds.superAdministrator);
  const { url, stop } = await lanyard.serve('--log-level', 'warn');
  try {
    const call = clientFor(url, key);
    const tally = { calls: 0, errors: [], waits: [] };
    const desks = [];
    for (let number = 0; number < count; number += 1) {
      const desk = new SimulatedStation({
        url,
        number,
        tally,
        ...(await newOperator(call, number)),
      });
      const { stationId } = await desk.register();
      await call(stations.setStatus, { stationId, status: 'approved' });
      desks.push(desk);
    }

    tally.calls = 0;
    const signal = AbortSignal.timeout(60_000);
    setMaxListeners(0, signal);
    await Promise.all(desks.map((desk, number) => desk.work(signal, number / count)));
    if (!(await lanyard.json(['audit', 'verify'])).intact) tally.errors.push('The chain broke.');
    for (const error of new Set(tally.errors)) console.log(`${engine}: ${error}`);

    const name = `${count} stations on ${engine}`;
    const waits = tally.waits.toSorted((a, b) => a - b);
    return [
      {
        name: `${name}, in ${tally.calls} calls`,
        ours: tally.errors.length,
        unit: 'errors',
        limit: 0,
      },
      { name: `${name}, the median of ${waits.length} acts`, ours: waits[waits.length >> 1] },
      { name: `${name}, the 95th percentile`, ours: waits[Math.floor(waits.length * 0.95)] },
    ];
  } finally {
    await stop();
  }
}

let onSqlite;

export async function measureStationsOnSqlite(scratch) {
  const lanyard = lanyardIn(path.join(scratch, 'stations-sqlite'));
  await lanyard.init();
  return (onSqlite = await workForAMinute('SQLite', lanyard));
}

export async function measureStationsOnPostgres(scratch) {
  const baseline = onSqlite ?? (await measureStationsOnSqlite(scratch));
  const cluster = await newCluster(path.join(scratch, 'stations-postgres'));
  const figures = await workForAMinute('PostgreSQL', cluster.lanyard).finally(cluster.remove);
  const [ours, theirs] = [figures, baseline].map(([, middle]) => middle.ours);
  return [...figures, { name: 'An act on PostgreSQL', ours, against: 'SQLite', theirs, limit: 2 }];
}
