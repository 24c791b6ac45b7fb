// Who waits for whom. On SQLite every write runs alone, so most of these are for PostgreSQL.
import { setTimeout as pause } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { groups } from '#contract/people/groups';
import { lockStatus, users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { verifyChain } from '#service';
import { refuseIfShutOut, revisedTables } from '#service/platform/core';
import { insertSession } from '#service/sign-in/sessions';
import { withOidc } from '#tests/access/sso/oidc-rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { relayTo } from '#tests/rigs/database-relay.ts';
import { until } from '#tests/rigs/programs.ts';
import {
  expectRefusal,
  newCompany,
  outcomes,
  password,
  selected,
  startService,
  useService,
} from '#tests/rigs/service.ts';

const rig = useService();

const newNurse = (company) => company.addPerson({ secrets: { password } });

async function anotherInstance(options) {
  const service = await startService({ database: rig.database, clock: rig.clock, ...options });
  onTestFinished(service.close);
  return service;
}

/** A write that has taken its locks, and stays open until it is let go. */
async function heldOpen({ caller }, lock, work = () => undefined) {
  const [holding, going] = [Promise.withResolvers(), Promise.withResolvers()];
  const commit = async (context) => {
    holding.resolve();
    await going.promise;
    return work(context);
  };
  const writing = rig.runtime.transact(caller, undefined, commit, lock);
  await holding.promise;
  onTestFinished(going.resolve);
  return () => (going.resolve(), writing);
}

async function untilSomeoneWaits() {
  const client = new pg.Client(rig.database.url);
  await client.connect();
  const waiters = `select 1 from pg_stat_activity
    where datname = current_database() and wait_event_type = 'Lock'`;
  await until(async () => (await client.query(waiters)).rowCount > 0, 'a waiting write');
  await client.end();
}

test('a change that goes past the service binds the very next call', async () => {
  const company = await rig.newCompany();
  const nurse = await newNurse(company);
  await company.signIn(nurse.userName);
  await sql`update companies set status = 'inactive' where company_id = ${company.caller.companyId}`.execute(
    rig.runtime.installation,
  );
  await expectRefusal(company.signIn(nurse.userName), 'companyInactive');
});

test('each table whose rows are kept in memory has a trigger for each kind of change', async () => {
  const { rows } = await (
    inject('postgres')
      ? sql`select event_object_table as owner from information_schema.triggers
          where trigger_name like '%revise'`
      : sql`select tbl_name as owner from sqlite_schema where type = 'trigger' and name like '%revise%'`
  ).execute(rig.runtime.installation);
  const thrice = [...revisedTables].flatMap((table) => [table, table, table]);
  expect(rows.map(({ owner }) => owner).sort()).toEqual(thrice.sort());
});

test('what a write that was undone had read of its own changes is not kept', async () => {
  const company = await rig.newCompany();
  const nurse = await newNurse(company);
  const undone = rig.runtime.transact(company.caller, undefined, async (context) => {
    await context.db.updateTable('companies').set({ status: 'inactive' }).execute();
    await refuseIfShutOut(context);
  });
  await expectRefusal(undone, 'companyInactive');
  expect((await company.signIn(nurse.userName)).state).toBe('signedIn');
});

describe.runIf(inject('postgres'))('on PostgreSQL', () => {
  test("one person's write holds up their own sign-in, and nobody else's", async () => {
    const company = await rig.newCompany();
    const [zoe, jun] = [await newNurse(company), await newNurse(company)];
    const other = await anotherInstance();
    const { companyHostName } = company;
    const letGo = await heldOpen(company, { people: [zoe.uniqueUserId] }, ({ db }) =>
      db.deleteFrom('knownSecrets').where('userId', '=', zoe.uniqueUserId).execute(),
    );

    const hers = outcomes([
      other.anyone(sessions.signIn, { companyHostName, userName: zoe.userName, password }),
    ]);
    await untilSomeoneWaits();
    expect((await company.signIn(jun.userName)).state).toBe('signedIn');
    await letGo();
    // Her password was right when it was checked, and had gone by the time that it counted.
    expect(await hers).toEqual(['signInFailed']);
  });

  test('a sign-in that has begun before a lock by hand leaves no session behind', async () => {
    const company = await rig.newCompany();
    const zoe = await newNurse(company);
    const elsewhere = lightClientFor((await anotherInstance()).url, await company.keyFor(1));
    const letGo = await heldOpen(company, { people: [zoe.uniqueUserId] }, (context) =>
      insertSession(context, { id: zoe.uniqueUserId }, {}),
    );
    const lock = { ...selected(zoe), status: lockStatus.lock, reason: 'Lost laptop' };
    const locking = elsewhere(users.setLock, lock);
    await untilSomeoneWaits();
    await Promise.all([letGo(), locking]);
    const { db } = rig.runtime.read(company.caller);
    expect(await db.selectFrom('sessions').selectAll().execute()).toEqual([]);
  });

  test('waiting writers leave connections for reads, probes and other companies', async () => {
    const [company, another] = [await rig.newCompany(), await rig.newCompany()];
    const nurses = [];
    for (let count = 0; count < 12; count += 1) nurses.push(await newNurse(company));
    const letGo = await heldOpen(company);
    const waiting = outcomes([
      ...nurses.map(({ userName }) => company.signIn(userName)),
      ...nurses.map((_, number) => company.call(groups.add, { groupName: `Ward ${number}` })),
    ]);
    await untilSomeoneWaits();
    await pause(300);

    expect((await fetch(`${rig.url}/readyz`)).status).toBe(200);
    expect((await company.call(users.counts)).all).toBe(13);
    expect((await another.signIn('owner')).state).toBe('signedIn');
    await letGo();
    expect(await waiting).toEqual(Array(24).fill('ok'));
  });

  test('a write that reaches past its people is done again alone, and logged once', async () => {
    const company = await rig.newCompany();
    let tries = 0;
    const commit = async (context) => {
      tries += 1;
      context.audit({ event: 'groupEdited' });
      // Even work that catches the error does not get through under the narrow lock.
      await context.db
        .updateTable('groups')
        .set({ description: '' })
        .execute()
        .catch(() => undefined);
    };
    await rig.runtime.transact(company.caller, undefined, commit, { people: [company.ownerId] });
    expect([tries, (await company.log({ event: 'groupEdited' })).length]).toEqual([2, 1]);
  });

  test('sign-ins on two instances at once leave one unbroken log', async () => {
    const company = await rig.newCompany();
    const nurses = [];
    for (let count = 0; count < 8; count += 1) nurses.push(await newNurse(company));
    const { companyHostName } = company;
    const instances = [rig, await anotherInstance()];
    const signIns = instances.flatMap(({ anyone }) =>
      nurses.flatMap(({ userName }) =>
        [password, 'Wrong-guess-1'].map((given) =>
          anyone(sessions.signIn, { companyHostName, userName, password: given }),
        ),
      ),
    );
    expect(await outcomes(signIns)).toEqual([
      ...Array(16).fill('ok'),
      ...Array(16).fill('signInFailed'),
    ]);
    expect(await company.log({ event: 'signIn' })).toHaveLength(32);
    expect((await verifyChain(rig.runtime.read(company.caller))).intact).toBe(true);
  });

  describe('the statements that it takes', () => {
    async function counted() {
      const relay = await relayTo(rig.database.url);
      const service = await anotherInstance({ database: { ...rig.database, url: relay.url } });
      onTestFinished(() => void relay.close());
      service.newCompany = () => newCompany(service);
      /** The fewest of a few, since workers also make some now and then. */
      const fewestFor = async (work) => {
        const counts = [];
        for (let round = 0; round < 4; round += 1) {
          const before = relay.statements;
          await work(round);
          counts.push(relay.statements - before);
        }
        return Math.min(...counts);
      };
      return { service, fewestFor };
    }

    test('a password takes at most 14, and a whole OIDC sign-in 50', async () => {
      const { service, fewestFor } = await counted();
      const { signIn, nurse, signInToIt } = await withOidc(service);
      expect(await fewestFor(() => signIn(nurse.userName))).toBeLessThanOrEqual(14);
      expect(await fewestFor(() => signInToIt())).toBeLessThanOrEqual(50);
    });

    test('a change to a selection takes no more for more people', async () => {
      const { service, fewestFor } = await counted();
      const company = await service.newCompany();
      const { call } = company;
      const people = [];
      for (let count = 0; count < 30; count += 1) people.push(await company.addPerson());
      const { groupId } = await call(groups.add, { groupName: 'Ward 4' });
      const owner = await company.session();
      const { applicationId } = await owner(applications.add, {
        name: 'Charts',
        settings: { kind: 'api' },
      });
      const changeAll = async (some) => {
        await call(users.setLock, { ...some, status: lockStatus.lock, reason: 'Audit' });
        await call(users.setLock, { ...some, status: lockStatus.unlock });
        for (const status of [0, 1]) await call(users.setStatus, { ...some, status });
        for (const operation of [groups.addMembers, groups.removeMembers])
          await call(operation, { ...some, groupId });
        await call(sessions.endAll, some);
        for (const operation of [applications.assign, applications.unassign])
          await call(operation, { ...some, applicationId });
      };
      const forFew = await fewestFor(() => changeAll(selected(...people.slice(0, 2))));
      const forMany = await fewestFor(() => changeAll(selected(...people)));
      // In each of the nine calls, many audit records are too much to go with another statement.
      expect(forMany - forFew).toBeLessThanOrEqual(9 * 2);
    });
  });
});
