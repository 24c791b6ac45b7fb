import {
  button,
  card,
  checkScreen,
  expect,
  goTo,
  openPerson,
  test,
  typeAsReader,
} from '#tests/rigs/component.ts';
import { badgeRow, spare, tapTwice, zoesBadge } from './screens.ts';

test("a phone, two different cards and someone else's badge are each caught, and a transfer is logged", async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', { uid: zoesBadge });
  await desk.addPerson('Mei Chen');
  await openPerson(page, 'Mei Chen');
  await button(page, 'Enrol badge').click();

  await typeAsReader(page, '08C4A719');
  await expect(page.getByText('gives a different number at every tap')).toBeVisible();
  await typeAsReader(page, spare);
  await typeAsReader(page, '5C3E91D8');
  await expect(page.getByText('The two taps gave different numbers')).toBeVisible();

  await tapTwice(page, zoesBadge);
  await expect(button(page, 'Transfer to Mei Chen')).toBeVisible();
  await expect(page.getByText('This badge belongs to Zoë Okafor (okafor)')).toBeVisible();
  await checkScreen(page, 'transfer-badge');
  await button(page, 'Transfer to Mei Chen').click();
  await expect(badgeRow(page, zoesBadge)).toContainText('Active');

  await openPerson(page, 'Zoë Okafor');
  await expect(page.getByText('No badge yet')).toBeVisible();
  await expect(card(page, 'History').getByText('To Mei Chen (chen)')).toBeVisible();
});

test('a typed number stays unconfirmed until a tap, of that number or of the chip behind it', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const typeNumberFor = async (name, number) => {
    await desk.addPerson(name);
    await openPerson(page, name);
    await button(page, 'Enrol badge').click();
    await button(page, 'Type the number instead').click();
    await page.getByLabel('Printed number').fill(number);
    await checkScreen(page, 'type-badge-number');
    await button(page, 'Add badge').click();
    await expect(badgeRow(page, number)).toContainText('Unconfirmed');
  };

  await typeNumberFor('Mei Chen', '0006572982');
  await goTo(page, 'Users');
  await typeAsReader(page, '0006572982');
  await expect(badgeRow(page, '0006572982')).toContainText('Active');

  await typeNumberFor('Luc Moreau', '118,1603');
  await button(page, 'Confirm with a tap').click();
  await tapTwice(page, spare);
  await expect(badgeRow(page, '118,1603')).toContainText('Active');
  await expect(badgeRow(page, '118,1603')).toContainText(`Chip ${spare}`);
  await expect(card(page, 'History').getByText('Badge confirmed')).toBeVisible();

  await button(page, 'Replace badge').click();
  await button(page, 'Type the number instead').click();
  await page.getByLabel('Printed number').fill('118,1604');
  await button(page, 'Add badge').click();
  await expect(page.getByText('Until then Luc Moreau has no working badge')).toBeVisible();
});
