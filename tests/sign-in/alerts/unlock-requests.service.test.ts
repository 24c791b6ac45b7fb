import { expect, test } from 'vitest';
import { users } from '#contract/people/users';
import { alerts } from '#contract/sign-in/alerts';
import { selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('a locked person asks once, the answer tells nothing, and unlocking closes the request', async () => {
  const { addPerson, call, companyHostName, log } = await rig.newCompany();
  const [locked, free] = [await addPerson(), await addPerson()];
  await call(users.setLock, { ...selected(locked), status: 2, reason: 'Under review' });
  for (const userName of [locked.userName, locked.userName, free.userName, 'nobody'])
    expect(await rig.anyone(alerts.requestUnlock, { companyHostName, userName })).toEqual({});

  const reasons = (await log({ event: 'unlockRequested' })).map(({ reason }) => reason);
  expect(reasons).toEqual(['unknownUser', 'notLocked', 'askedAlready', null]);
  expect((await call(alerts.list)).rows).toMatchObject([
    { kind: 'unlockRequest', user: { userName: locked.userName } },
  ]);
  await call(users.setLock, { ...selected(locked), status: 0 });
  expect((await call(alerts.list)).total).toBe(0);
});
