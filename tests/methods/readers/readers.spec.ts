import {
  button,
  card,
  checkScreen,
  choose,
  expect,
  goTo,
  heading,
  openPerson,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';
import { placeCard, virtualReader } from '#tests/rigs/pcsc.ts';

test('a badge left on the reader needs a fresh tap, and a killed or hung reader host comes back', async ({
  desk,
  pcscd: _,
}) => {
  const lying = await placeCard('1EA68671');
  const page = await desk.openSignedIn();
  await desk.addPerson('Mei Chen');
  await openPerson(page, 'Mei Chen');
  await button(page, 'Enrol badge').click();
  await expect(page.getByText('Lift the badge, then tap it afresh')).toBeVisible();
  await lying.lift();
  await expect(page.getByText('Place the badge on the reader')).toBeVisible();
  await button(page, 'Cancel').click();

  await goTo(page, 'Readers');
  const hostId = () => desk.childProcessId('Lanyard reader host');
  for (const signal of ['SIGKILL', 'SIGSTOP']) {
    const stopped = await hostId();
    process.kill(stopped, signal);
    await expect
      .poll(async () => ![stopped, undefined].includes(await hostId()), { timeout: 30_000 })
      .toBe(true);
    await expect(card(page, virtualReader).getByText('Reader ready')).toBeVisible();
  }
  const badge = await placeCard('5C3E91D7');
  await expect(card(page, virtualReader).getByText('MIFARE Classic 1K')).toBeVisible();
  await expect(card(page, virtualReader).getByText('Not enrolled')).toBeVisible();
  await badge.lift();
});

test('a keyboard reader works under a Belgian layout, keeps out of the search, and is set by hand', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Mei Chen', { uid: '00D1CAAF' });
  await desk.addPerson('Luc Moreau', { uid: '12345678' });

  await page.getByRole('searchbox').fill('mor');
  await expect(page.getByRole('row')).toHaveCount(2);
  await typeAsReader(page, '0013748911', { shownAs: 'àà&"è\'!ç&&' });
  await expect(heading(page)).toHaveText('Mei Chen');
  await page.evaluate(() => history.back());
  await expect(page.getByRole('searchbox')).toHaveValue('mor');

  await typeAsReader(page, '12345678');
  await expect(page.getByText('could be decimal or hexadecimal')).toBeVisible();
  await goTo(page, 'Readers');
  await useMenu(page, 'Actions for Keyboard-style reader', 'Set the format by hand');
  await choose(page, 'The reader types', 'Hexadecimal');
  await checkScreen(page, 'reader-format');
  await button(page, 'Save').click();
  await goTo(page, 'Users');
  await typeAsReader(page, '12345678');
  await expect(heading(page)).toHaveText('Luc Moreau');

  await test.step('inside a form, a tap neither leaves the page nor submits it', async () => {
    await button(page, 'Edit').click();
    await typeAsReader(page, '00D1CAAF');
    await expect(page.getByText('That was a badge tap')).toBeVisible();
    await expect(page.getByLabel('First name')).toHaveValue('Luc');
    await page.getByLabel('Employee number').focus();
    await typeAsReader(page, '00D1CAAF');
    await expect(page.getByLabel('Employee number')).toHaveValue('00D1CAAF');
    await expect(heading(page)).toHaveText('Edit Luc Moreau');
  });
});
