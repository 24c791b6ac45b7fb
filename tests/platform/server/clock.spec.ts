import Database from 'better-sqlite3';
import path from 'node:path';
import { button, checkScreen, expect, needKeychain, test } from '#tests/rigs/console.ts';

test('a desk that was last on a month ago asks whether its clock is right', async ({ desk }) => {
  // The keychain keeps the session over the restart.
  needKeychain();
  await desk.openSignedIn();
  await desk.close();
  const database = new Database(path.join(desk.home, 'lanyard.db'));
  database
    .prepare('update clock_marks set settled_at = settled_at - :by, read_at = read_at - :by')
    .run({ by: 31 * 86_400_000 });
  database.close();

  const page = await desk.open();
  await page.getByRole('link', { name: /clock/ }).click();
  await expect(page.getByText('or its clock was changed')).toBeVisible();
  await checkScreen(page, 'clock');
  await button(page, 'The clock is right').click();
  await expect(page.getByText('The clock is not in doubt.')).toBeVisible();
});
