import { button, checkScreen, expect, heading, owner, test } from '#tests/rigs/component.ts';

test('the first run calls a password weak when it would be refused, and says why', async ({
  desk,
}) => {
  const page = await desk.open();
  await page.getByRole('button', { name: 'Set up this computer' }).click();
  await page.getByLabel('Company name').fill('Harbour General');
  await page.getByLabel('First name').fill('Grace');
  await page.getByLabel('Last name').fill('Okoro');
  await page.getByLabel('User name').fill(owner.userName);
  await page.getByLabel('Email').fill('grace@harbour.example');

  async function choose(password, strength) {
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.getByLabel('Confirm password').fill(password);
    await expect(page.getByText(strength, { exact: true })).toBeVisible();
    await button(page, 'Create company').click();
  }
  await choose('P@ssw0rd2027!', 'Weak');
  await expect(page.getByText('This password is too common')).toBeVisible();
  await choose('Grace-Okoro-Harbour-2027!', 'Weak');
  await expect(page.getByText('This password is little more than your name')).toBeVisible();
  await checkScreen(page, 'set-up-weak-password');
  await choose(owner.password, 'Very Strong');
  await expect(heading(page)).toHaveText('Your recovery phrase');
});
