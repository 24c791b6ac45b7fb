// A sample hospital whose people can sign in, on either engine, for the benchmarks of sign-in.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { sql } from 'kysely';
import { policies } from '#contract/access/policies';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { commandActor, findCompanyId, openService } from '#service';
import { hashSecret, storeSecretHash } from '#service/sign-in/factors';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { relayTo } from '#tests/rigs/database-relay.ts';
import { newPostgres } from '#tests/rigs/postgres.ts';

export const { password } = owner;

export const userAgent =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** Ten rules, of which only the last fits, so that every sign-in reads them all. */
export async function setPolicy(call, people) {
  const group = async (groupName, members = []) =>
    (await call(groups.add, { groupName, uniqueUserIdList: members })).groupId;
  const network = async (name, ranges) =>
    (await call(policies.saveNetwork, { name, ranges })).networkId;
  const workflow = async (name, second) =>
    (await call(policies.saveWorkflow, { name, first: ['password', 'badge'], second })).workflowId;

  const wards = await network(
    'Wards',
    Array.from({ length: 50 }, (_, site) => `10.${site}.0.0/16`),
  );
  const guests = await network('Guests', ['172.16.0.0/12', '2001:db8::/32']);
  const strong = { action: 'demand', workflowId: await workflow('Strong', ['push', 'totp']) };
  const nurses = await group(
    'Nurses',
    people.map(({ id }) => id),
  );
  const rules = [
    { networkIds: [guests], action: 'deny' },
    { systems: ['android', 'ios'], ...strong },
    { browsers: ['safari', 'firefox'], ...strong },
    { groupIds: [nurses], networkIds: [wards], isOutside: true, ...strong },
  ];
  for (const name of ['Pharmacy', 'Contractors', 'Finance', 'Students', 'Agency'])
    rules.push({ groupIds: [await group(name)], ...strong });
  rules.push({
    groupIds: [nurses],
    networkIds: [wards],
    action: 'demand',
    workflowId: await workflow('Ward', []),
  });
  for (const [index, rule] of rules.entries())
    await call(policies.saveRule, { name: `Rule ${index + 1}`, ...rule });
}

/** Gives every active sample person the password, and tells the seed of each one's app. */
async function givePasswords(database, dataKey) {
  const { runtime, close } = await openService({ database, dataKey: async () => dataKey });
  const caller = { companyId: await findCompanyId(runtime), actor: commandActor('bench') };
  const hashed = await hashSecret(password);
  const people = await runtime.transact(caller, undefined, async (context) => {
    const rows = await context.db
      .selectFrom('users')
      .leftJoin('phones', 'phones.userId', 'users.id')
      .leftJoin('hardwareTokens', 'hardwareTokens.userId', 'users.id')
      .selectAll('users')
      .select(['phones.id as phoneId', 'phones.sealedKey'])
      .where((row) => row.and({ isSample: 1, status: 1, roleId: roleIds.user }))
      .where('duties', 'is', null)
      .where('hardwareTokens.id', 'is', null)
      .orderBy('users.position')
      .execute();
    for (const user of rows) await storeSecretHash(context, user, 'password', hashed);
    return rows.map(({ id, userName, phoneId, sealedKey }) => ({
      ...{ id, userName },
      seed: phoneId && context.keyring.open(sealedKey, phoneId),
    }));
  });
  // PostgreSQL would get round to it within a minute.
  if (database.url) await sql`analyze`.execute(runtime.installation);
  await close();
  return people;
}

/** Of all its threads. Linux counts it in hundredths of a second. */
export function cpuSecondsOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export async function newHospital(home, { engine, users }) {
  const postgres = engine === 'postgres' && (await newPostgres({ isDurable: true }));
  const [url, dataKey] = [postgres ? `${postgres.url}/postgres` : undefined, randomBytes(32)];
  const lanyardAt = (address) =>
    lanyardIn(home, {
      LANYARD_DATA_KEY: dataKey.toString('base64'),
      ...(address && { LANYARD_DATABASE_URL: address }),
    });
  const lanyard = lanyardAt(url);
  await lanyard.init();
  await lanyard.json(['sample', '--users', String(users), '--everything']);
  const people = await givePasswords({ file: path.join(home, 'lanyard.db'), url }, dataKey);
  const key = await lanyard.apiKey();
  const instances = [];

  return {
    lanyard,
    withApp: people.filter(({ seed }) => seed),
    withoutApp: people.filter(({ seed }) => !seed),
    /** Behind a proxy, as a hospital's is. With `roundTripMs`, through a relay to the database. */
    async serve({ roundTripMs, args = [] } = {}) {
      const relay = roundTripMs === undefined ? undefined : await relayTo(url, { roundTripMs });
      const instance = await lanyardAt(relay?.url ?? url).serve(
        '--trust-proxy',
        '127.0.0.1',
        ...args,
      );
      instances.push(instance);
      return { ...instance, relay, call: clientFor(instance.url, key) };
    },
    async remove() {
      await Promise.all(instances.map(({ stop }) => stop()));
      if (postgres) await postgres.remove();
    },
  };
}
