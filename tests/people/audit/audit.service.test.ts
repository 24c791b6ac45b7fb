import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { audit } from '#contract/people/audit';
import { users } from '#contract/people/users';
import { verifyChain } from '#service';
import { matchingRecords } from '#service/people/audit';
import { finished } from '#tests/rigs/files.ts';
import { expectRefusal, newCompany, startService, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('a record names the time, the actor, the subject, and what changed', async () => {
  const company = await rig.newCompany();
  const { uniqueUserId } = await company.addPerson({ userName: 'zokafor' });
  await (
    await company.session()
  )(users.edit, { uniqueUserId, department: 'ICU' });
  expect((await company.log())[0]).toMatchObject({
    at: new Date(rig.clock.now).toISOString(),
    event: 'userEdited',
    eventType: 4,
    outcome: 'success',
    actorName: 'Grace Okoro (owner)',
    subjectName: 'Zoë Okafor (zokafor)',
    sourceIp: '127.0.0.1',
    changes: { department: { before: null, after: 'ICU' } },
  });
});

test('the log pages by key with no gap or repeat, and stays whole under concurrent writes', async () => {
  const company = await rig.newCompany();
  await Promise.all(Array.from({ length: 20 }, () => company.addPerson()));
  const seen = [];
  for (let before, isDone = false; !isDone;) {
    const { rows, next } = await company.call(audit.list, { before, pageSize: 7 });
    seen.push(...rows.map(({ sequence }) => sequence));
    [before, isDone] = [next, next === null];
  }
  expect(seen).toEqual(Array.from({ length: 24 }, (_, index) => 24 - index));
  expect(await verifyChain(rig.runtime.read(company.caller))).toEqual({
    records: 24,
    intact: true,
  });
});

test("an enroller sees a person's history but not the log, and another company sees neither", async () => {
  const [company, other] = [await rig.newCompany(), await rig.newCompany()];
  const { uniqueUserId } = await company.addPerson({ uid: '1EA68671' });
  const enroller = await company.as(8);
  expect((await enroller(audit.history, { uniqueUserId })).rows.map(({ event }) => event)).toEqual([
    'badgeEnrolled',
    'userAdded',
  ]);
  await expectRefusal(enroller(audit.list), 'forbidden');
  await expectRefusal(other.call(audit.history, { uniqueUserId }), 'userNotFound');
  expect(await other.log({ subjectId: uniqueUserId })).toEqual([]);
});

test('the log is filtered by time, actor, subject, type and outcome, and a record can be read alone', async () => {
  rig.clock.now = Date.parse('2031-05-01T23:59:59.999Z');
  const company = await rig.newCompany();
  const { uniqueUserId } = await company.addPerson();
  rig.clock.now += 1;
  await company.signIn('owner', 'wrong').catch(() => undefined);
  await (
    await company.session()
  )(users.edit, { uniqueUserId, department: 'ICU' });
  const events = async (filter) => (await company.log(filter)).map(({ event }) => event);

  expect(await events({ startDate: '2031-05-02' })).toEqual(['userEdited', 'signIn', 'signIn']);
  expect(await events({ endDate: '2031-05-01', subjectId: uniqueUserId })).toEqual(['userAdded']);
  expect(await events({ actorId: company.ownerId })).toEqual(['userEdited', 'signIn']);
  expect(await events({ actorId: company.ownerId, event: 'signIn', outcome: 'failure' })).toEqual(
    [],
  );
  const [refused] = await company.log({ event: 'signIn', outcome: 'failure' });
  expect(await company.call(audit.get, { sequence: refused.sequence })).toEqual({
    ...refused,
    reason: 'wrongAnswer',
  });
  await expectRefusal(
    company.log({ startDate: '2031-05-03', endDate: '2031-05-02' }),
    'invalidInput',
  );

  const firstDay = { endDate: '2031-05-01', pageSize: 3 };
  const { next } = await company.call(audit.list, firstDay);
  expect(await events({ ...firstDay, before: next })).toEqual(['userAdded', 'companyCreated']);
});

test('on SQLite, every mix of filters reads its page from an index, in order', async ({ skip }) => {
  skip(Boolean(rig.database.url), 'PostgreSQL plans from its own statistics.');
  const context = rig.runtime.read((await rig.newCompany()).caller);
  const filters = Object.entries({
    endDate: '2031-01-01T00:00:00Z',
    actorId: 'a',
    subjectId: 's',
    event: 'signIn',
    outcome: 'failure',
  });
  for (let mix = 0; mix < 2 ** filters.length; mix += 1) {
    const filter = Object.fromEntries(filters.filter((_, bit) => mix & (1 << bit)));
    const query = matchingRecords(context, filter)
      .selectAll()
      .orderBy('at', 'desc')
      .orderBy('sequence', 'desc')
      .limit(21);
    const plan = await query.explain(undefined, sql`query plan`);
    expect([filter, plan.map(({ detail }) => detail)]).toEqual([
      filter,
      [expect.stringContaining('INDEX audit_by_')],
    ]);
  }
});

test('the database itself refuses to change or delete a record', async () => {
  await rig.newCompany();
  const { installation } = rig.runtime;
  await expect(
    installation.updateTable('auditRecords').set({ actorName: 'x' }).execute(),
  ).rejects.toThrow(/append-only/);
  await expect(installation.deleteFrom('auditRecords').execute()).rejects.toThrow(/append-only/);
});

describe('someone with the database but not the key', () => {
  const cutTail = [
    'delete from audit_records where sequence = 4',
    'update audit_heads set sequence = 3',
  ];

  test.for([
    ['edits a record', ["update audit_records set actor_name = 'x' where sequence = 2"], 2],
    ['removes a record', ['delete from audit_records where sequence = 2'], 2],
    [
      'swaps two records',
      [
        [2, 99],
        [3, 2],
        [99, 3],
      ].map(([from, to]) => `update audit_records set sequence = ${to} where sequence = ${from}`),
      2,
    ],
    ['cuts the tail and winds the head back', cutTail, 4],
    ['empties the log', ['delete from audit_records', 'delete from audit_heads'], 1],
  ])('%s, and is caught', async ([, statements, brokenAt]) => {
    const service = await startService();
    const company = await newCompany(service);
    const unlock = service.database.url
      ? ['drop trigger audit_records_append_only on audit_records']
      : ['drop trigger audit_records_no_update', 'drop trigger audit_records_no_delete'];
    for (const statement of [...unlock, ...statements])
      await sql.raw(statement).execute(service.runtime.installation);
    const verdict = () => verifyChain(service.runtime.read(company.caller));
    expect(await verdict()).toMatchObject({ intact: false, brokenAt });

    if (brokenAt === 2) {
      const { report } = await finished(company.call, await company.call(audit.verify));
      expect(report).toMatchObject({ intact: false, brokenAt });
      expect((await company.log())[0]).toMatchObject({
        event: 'auditVerified',
        reason: 'chainBroken',
      });
    }

    // Later records must not paper over it.
    if (statements === cutTail) await company.addPerson();
    expect((await verdict()).intact).toBe(false);
    await service.close();
  });
});
