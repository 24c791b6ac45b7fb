import { expect, onTestFinished, test } from 'vitest';
import { users } from '#contract/people/users';
import { leavers } from '#internal/service/migrations/0027-leavers.ts';
import { runAll, withConnection } from '#service/platform/core';
import { importFile } from '#tests/rigs/files.ts';
import { newCompany, selected, startService } from '#tests/rigs/service.ts';
import { newClient } from '#tests/sync/scim/rig.ts';

test('the upgrade reads from the audit log who deactivated each person', async () => {
  const rig = await startService();
  onTestFinished(rig.close);
  const { company, addUser, patch } = await newClient(rig, await newCompany(rig));
  const setActive = (user, value) => patch(user.path, { op: 'replace', path: 'active', value });
  const people = [];
  for (const name of ['bySource', 'byHand', 'offboarded', 'restored'])
    people.push(await addUser(name));
  for (const user of people) await setActive(user, false);
  const [, byHand, offboarded, restored] = people;
  await setActive(byHand, true);
  await company.deactivate(byHand);
  await company.call(users.offboard, selected(offboarded));
  await company.call(users.delete, selected(restored));
  await company.call(users.restore, selected(restored));
  await importFile(company.call, 'username,status\nstarter,inactive');

  await withConnection(rig.database, async (database) => {
    await runAll(database, [
      'drop table user_removals',
      'drop index deleted_users',
      'alter table directory_links add column has_left integer',
      'alter table identity_links drop column authenticated_at',
    ]);
    await leavers(database);
  });

  const answers = [];
  for (const user of people) answers.push((await setActive(user, true)).body.active);
  expect(answers).toEqual([true, false, false, false]);
  const { report } = await importFile(company.call, 'username,status\nstarter,active');
  expect(report.counts.updated).toBe(1);
});
