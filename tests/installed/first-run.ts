import { button, expect, heading, owner, signIn } from '#tests/rigs/console.ts';
import { callMain } from '#tests/rigs/packaged.ts';

/** Takes a new console to its dashboard, which needs SQLite and Argon2, and has it load the models. */
export async function setUpAndSignIn(page) {
  await page.getByRole('button', { name: 'Set up this computer' }).click({ timeout: 60_000 });
  const answers = {
    'Company name': 'Harbour General',
    'First name': 'Grace',
    'Last name': 'Okoro',
    'User name': owner.userName,
    Email: 'owner@harbour.example',
    'Confirm password': owner.password,
  };
  for (const [label, answer] of Object.entries(answers)) await page.getByLabel(label).fill(answer);
  await page.getByLabel('Password', { exact: true }).fill(owner.password);
  await button(page, 'Create company').click();
  await button(page, 'Continue').click();
  await expect(heading(page)).toHaveText('Harbour General');
  await signIn(page, owner);
  await expect(heading(page)).toHaveText('Dashboard');
  for (const kind of ['face', 'palm'])
    expect(await callMain(page, 'checkCapture', { kind })).toHaveProperty('engine');
}
