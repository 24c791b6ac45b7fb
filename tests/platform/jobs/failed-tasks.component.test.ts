import Sqlite from 'better-sqlite3';
import { checkScreen, expect, goTo, heading, test } from '#tests/rigs/component.ts';

test('Needs attention leads to a failing task, with its time and cause', async ({ desk }) => {
  const page = await desk.openSignedIn();
  // The first round of scheduled tasks is a minute away, so this uses the worker that sends codes.
  const database = new Sqlite(desk.databaseFile);
  const failures = database.prepare('select count(*) from task_failures').pluck();
  database.exec('alter table messages rename column tries to broken');
  await expect.poll(() => failures.get()).toBe(1);
  database.exec('alter table messages rename column broken to tries');
  database.close();

  await goTo(page, 'Dashboard');
  await page.getByRole('link', { name: '1 scheduled task is failing' }).click();
  await expect(heading(page)).toHaveText('Scheduled tasks');
  await expect(page.getByRole('row').last()).toContainText('no such column');
  await checkScreen(page, 'failed-tasks');
  await goTo(page, 'Server');
  await expect(page.getByText('A scheduled task is failing')).toBeVisible();
  await page.getByText('no such column').scrollIntoViewIfNeeded();
  await checkScreen(page, 'server-failed-tasks');
});
