import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, inject } from 'vitest';
import { users } from '#contract/people/users';
import { callsByType, directories } from '#contract/sync/directories';
import { until } from '#tests/rigs/programs.ts';
import { reader, slapdSkipReason, startSlapd, unit } from '#tests/rigs/slapd.ts';

export const nothingDone = { added: 0, updated: 0, deactivated: 0, reactivated: 0, problem: 0 };

export async function ended(call, { runId }) {
  let run;
  await until(
    async () => (run = await call(directories.run, { runId })).endedAt,
    'the run',
    100_000,
  );
  return run;
}

/** A company with this directory connected. */
export async function connect(company, connection, secret, choices) {
  const { call } = company;
  const { directoryId } = await call(directories.save, { name: 'Staff', connection, secret });
  const choose = (more, by = call) => by(directories.choose, { directoryId, ...more });
  if (choices) await choose(choices);
  const { sync, browse } = callsByType[connection.type];
  const find = async (search) => (await call(browse, { directoryId, search })).rows;
  return {
    ...{ ...company, directoryId, connection, choose, find },
    sync: async (more, by = call) => ended(call, await by(sync, { directoryId, ...more })),
    syncPerson: async (userName) =>
      ended(call, await call(directories.syncPerson, { directoryId, userName })),
    scope: async (name, more) => ({ ...(await find(name))[0], ...more }),
    named: async (name) =>
      (await call(users.list, { search: name })).rows.find(({ userName }) => userName === name),
    reread: ({ uniqueUserId }) => call(users.get, { uniqueUserId }),
  };
}

/** One server for the file. Each test has a unit of its own in it. */
export function useSlapd(rig, entries = () => []) {
  const slapd = {
    async newSite(entriesUnder, { choices, ...more } = {}) {
      const base = unit(randomUUID());
      await slapd.add(base, ...entriesUnder(base.dn));
      const site = await connect(
        await rig.newCompany(),
        slapd.connectionTo(base.dn, more),
        reader.password,
        choices,
      );
      return { ...site, base: base.dn };
    },
  };
  beforeAll(async () => {
    if (!slapdSkipReason() && !inject('postgres')?.skipped)
      Object.assign(slapd, await startSlapd(entries()));
  });
  afterAll(() => slapd.stop?.());
  return slapd;
}
