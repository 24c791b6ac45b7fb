import {
  button,
  card,
  checkScreen,
  expect,
  goTo,
  heading,
  openPerson,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';
import { badgeRow, spare, tapTwice, zoesBadge } from './screens.ts';

test('an unknown badge is offered for enrolment, and one more tap gives it to the chosen person', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Mei Chen', { department: 'Pharmacy' });
  await goTo(page, 'Audit log');
  await typeAsReader(page, spare);
  await expect(page.getByRole('dialog')).toContainText(`Nobody has badge ${spare}`);
  await checkScreen(page, 'unknown-badge');
  await page.getByRole('dialog').getByRole('combobox').pressSequentially('chen', { delay: 60 });
  await page.getByRole('option', { name: 'Mei Chen' }).click();
  await expect(page.getByText('Tap the same badge again')).toBeVisible();
  await typeAsReader(page, spare);
  await expect(heading(page)).toHaveText('Mei Chen');
  await expect(badgeRow(page, spare)).toContainText('Active');

  await test.step('a second one must replace it, until the company allows more', async () => {
    const offer = async () => {
      await typeAsReader(page, zoesBadge);
      await button(page, 'Enrol for Mei Chen').click();
      await typeAsReader(page, zoesBadge);
    };
    await offer();
    await expect(page.getByText(`has badge ${spare} already`)).toBeVisible();
    await button(page, 'Cancel').click();

    await goTo(page, 'Settings');
    await page.getByRole('link', { name: 'Badges' }).click();
    await page.getByText('Allow more than one badge').click();
    await checkScreen(page, 'settings');
    await button(page, 'Save').click();
    await expect(page.getByText('Settings saved.')).toBeVisible();
    await openPerson(page, 'Mei Chen');
    await offer();
    await expect(card(page, 'Badges').getByText('Active')).toHaveCount(2);
  });
});

test('a badge is replaced, lent, reported lost and removed', async ({ desk }) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', {
    uid: '0A0B0C0D',
    email: 'zoe.okafor@harbour.example',
    mobile: '3125550142',
  });
  await openPerson(page, 'Zoë Okafor');

  await button(page, 'Replace badge').click();
  await tapTwice(page, zoesBadge);
  await expect(card(page, 'Badges').getByRole('listitem')).toHaveText([new RegExp(zoesBadge)]);

  await button(page, 'Lend a badge').click();
  const suggested = await page.getByLabel('Lend until').inputValue();
  await page.getByLabel('Lend until').fill('2020-01-01T08:00');
  await button(page, 'Continue').click();
  await expect(page.getByText('Choose a time in the next 30 days.')).toBeVisible();
  await checkScreen(page, 'lend-badge');
  await page.getByLabel('Lend until').fill(suggested);
  await button(page, 'Continue').click();
  await tapTwice(page, spare);
  await expect(badgeRow(page, spare)).toContainText('On loan');
  await expect(badgeRow(page, zoesBadge)).toContainText('Paused');

  await useMenu(page, `Actions for badge ${zoesBadge}`, 'Report lost');
  await expect(page.getByRole('alertdialog')).toContainText('It stops working for Zoë Okafor');
  await button(page, 'Report lost').click();
  await expect(badgeRow(page, zoesBadge)).toContainText('Lost');
  await typeAsReader(page, zoesBadge);
  await expect(page.getByText('Zoë Okafor reported this badge lost')).toBeVisible();
  await checkScreen(page, 'lost-badge');

  await useMenu(page, `Actions for badge ${spare}`, 'Remove badge');
  await button(page, 'Remove badge').click();
  await expect(badgeRow(page, spare)).toHaveCount(0);
});
