import { expect, test } from 'vitest';
import { signInLog } from '#contract/access/sign-in-log';
import { addApplication, firefox, withPassword } from '#tests/access/applications/rig.ts';
import { exportFile } from '#tests/rigs/files.ts';
import { demand } from '#tests/rigs/policy.ts';
import { day, expectRefusal, password, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('sign-ins are listed, filtered, paged, opened and exported', async () => {
  const company = await rig.newCompany();
  const { call } = company;
  const { applicationId, verify } = await addApplication(rig, company);
  const nurse = await company.addPerson({ userName: 'zokafor', secrets: { password } });
  await demand(call);
  rig.clock.now += day;
  const today = new Date(rig.clock.now).toISOString().slice(0, 10);
  await expectRefusal(company.signIn('nobody'), 'signInFailed');
  const userAgent = '","applicationId":"x","address":"10.20.4.17';
  await expectRefusal(
    verify({ ...withPassword(nurse, 'wrong'), address: '10.20.4.170', userAgent }),
    'signInFailed',
  );
  await verify(withPassword(nurse, password));

  const { rows } = await call(signInLog.list);
  expect(rows).toMatchObject([
    {
      person: 'Zoë Okafor (zokafor)',
      application: 'Charts',
      factors: ['password'],
      outcome: 'success',
      address: '10.20.4.17',
      callerAddress: '127.0.0.1',
      userAgent: firefox,
      browser: 'firefox',
      system: 'windows',
      decidedBy: 'Global policy: Demanded of everyone',
    },
    { reason: 'wrongAnswer', factors: ['password'] },
    {
      person: null,
      reason: 'unknownUser',
      application: null,
      address: '127.0.0.1',
      callerAddress: null,
    },
    { person: 'Grace Okoro (owner)' },
  ]);
  for (const [filter, expected] of [
    [{ applicationId }, [0, 1]],
    [{ applicationId: 'lanyard' }, [2, 3]],
    [{ address: '10.20.4.17' }, [0]],
    [{ address: '127.0.0.1' }, [2, 3]],
    [{ outcome: 'failure', uniqueUserId: nurse.uniqueUserId }, [1]],
    [{ startDate: today, endDate: today }, [0, 1, 2]],
  ])
    expect([filter, (await call(signInLog.list, filter)).rows]).toEqual([
      filter,
      expected.map((index) => rows[index]),
    ]);
  const { next: before } = await call(signInLog.list, { pageSize: 3 });
  expect(await call(signInLog.list, { before })).toEqual({
    rows: [rows[3]],
    next: null,
    searchedBackTo: null,
  });

  expect(await call(signInLog.get, { sequence: rows[1].sequence })).toEqual(rows[1]);
  await expectRefusal(call(signInLog.get, { sequence: 1 }), 'recordNotFound');
  await expectRefusal(
    call(signInLog.list, { startDate: today, endDate: '2030-01-01' }),
    'invalidInput',
  );
  const lines = String(await exportFile(call, signInLog.list, 'csv', { outcome: 'failure' }))
    .trim()
    .split('\n');
  expect(lines.slice(1)).toEqual([
    expect.stringContaining('Charts,Password,Refused,Wrong password'),
    expect.stringContaining('Lanyard itself,Password,Refused,No such user name'),
  ]);
  expect((await (await rig.newCompany()).call(signInLog.list, { applicationId })).rows).toEqual([]);
});

test('a search by address reads a stretch of the log at a time, and misses nothing between two', async () => {
  const { call, caller } = await rig.newCompany();
  const address = '10.20.4.17';
  await rig.runtime.transact(caller, 'signIn', async ({ audit }) => {
    for (let count = 0; count < 20_003; count += 1) audit({ detail: count < 4 ? { address } : {} });
  });
  const first = await call(signInLog.list, { address });
  const second = await call(signInLog.list, { address, before: first.next });
  expect([first, second].map(({ rows, searchedBackTo }) => [rows.length, searchedBackTo])).toEqual([
    [2, new Date(rig.clock.now).toISOString()],
    [2, null],
  ]);
  expect(
    String(await exportFile(call, signInLog.list, 'csv', { address })).match(/10\.20\.4\.17/g),
  ).toHaveLength(4);
});
