// Offboarding puts people out in one write, and destroys their factors in later ones.
import { expect, test } from 'vitest';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { offboardUsers } from '#internal/service/people/users/status.ts';
import { userExtensions } from '#service/compose';
import { findManagedUsers } from '#service/people/users';
import { anyCompany } from '#service/platform/core';
import { until } from '#tests/rigs/programs.ts';
import { expectRefusal, minute, password, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

/** As if the service had been killed right after the first write. */
async function halfOffboarded() {
  const company = await rig.newCompany();
  const zoe = await company.addPerson({ secrets: { password }, uid: '1EA68671' });
  await rig.runtime.write(company.caller, 'userOffboarded', async (context) =>
    offboardUsers(context, userExtensions, await findManagedUsers(context, selected(zoe))),
  );
  return { company, zoe };
}

test('one that was cut short keeps the person out, and is finished in the name of who began it', async () => {
  const { company, zoe } = await halfOffboarded();
  await expectRefusal(company.signIn(zoe.userName), 'accountInactive');

  rig.clock.now += minute;
  rig.runtime.commits.emit(anyCompany);
  await until(async () => (await company.log({ event: 'badgeRemoved' })).length > 0, 'the worker');
  const [[removal], [offboarding]] = [
    await company.log({ event: 'factorRemoved' }),
    await company.log({ event: 'userOffboarded' }),
  ];
  expect(removal.actorName).toBe(offboarding.actorName);
  expect(removal.actorName).toBe('test');
  await expectRefusal(company.signIn(zoe.userName), 'signInFailed');
});

test('activating them before it is finished brings no factor back', async () => {
  const { company, zoe } = await halfOffboarded();
  await company.call(users.setStatus, { ...selected(zoe), status: 1 });
  await expectRefusal(company.signIn(zoe.userName), 'signInFailed');
  expect(await company.log({ event: 'badgeRemoved' })).toHaveLength(1);
});

test('a selection that holds every owner is refused whole, and logged against the last of them', async () => {
  const company = await rig.newCompany();
  const nurse = await company.addPerson({ secrets: { password } });
  const second = await company.addPerson({ roleId: roleIds.owner, secrets: { password } });
  const everyone = selected(nurse, { uniqueUserId: company.ownerId }, second);
  await expectRefusal(company.call(users.offboard, everyone), 'lastOwner');
  expect(await company.log({ event: 'userOffboarded' })).toMatchObject([
    { reason: 'lastOwner', subjectId: second.uniqueUserId },
  ]);
  expect((await company.signIn(nurse.userName)).state).toBe('signedIn');
});

test('two deleted people who had one name are not restored together', async () => {
  const { call, addPerson } = await rig.newCompany();
  const namesakes = [];
  for (const firstName of ['Ana', 'Anna']) {
    namesakes.push(await addPerson({ userName: 'asilva', firstName }));
    await call(users.delete, selected(namesakes.at(-1)));
  }
  await expectRefusal(call(users.restore, selected(...namesakes)), 'userNameTaken');
  expect((await call(users.counts)).deleted).toBe(2);
});
