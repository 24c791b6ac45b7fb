import { companies } from '#contract/platform/companies';
import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  notice,
  openPerson,
  test,
} from '#tests/rigs/component.ts';

const openTab = (page, name) =>
  page.getByRole('navigation', { name: 'Settings' }).getByRole('link', { name }).click();

async function save(page) {
  await button(page, 'Save').click();
  await button(notice(page), 'Dismiss').click();
}

test('each part of the settings is saved and takes effect', async ({ desk }) => {
  const page = await desk.openSignedIn();
  await goTo(page, 'Settings');
  await choose(page, 'Names on shared screens', 'First name and last initial');
  await checkScreen(page, 'settings-company');
  await save(page);
  await expect(page.getByRole('banner')).toContainText('Grace O.');

  await openTab(page, 'Passwords and lockout');
  await page.getByLabel('Shortest password').fill('60');
  await button(page, 'Save').click();
  await expect(page.getByText('The longest cannot be less than the shortest.')).toBeVisible();
  await checkScreen(page, 'settings-passwords');
  await page.getByLabel('Shortest password').fill('12');
  await save(page);

  await openTab(page, 'Sessions');
  await page.getByLabel('Idle minutes').fill('10');
  await save(page);
  await openTab(page, 'Languages');
  await page.getByText('Spanish (machine-translated)').first().click();
  await checkScreen(page, 'settings-languages');
  await save(page);
  expect(await desk.api(companies.settings)).toMatchObject({
    password: { minLength: 12 },
    idleSeconds: 600,
    languages: ['en'],
  });

  await openTab(page, 'Badges');
  await button(page, 'Add layout').click();
  const layout = {
    'Layout name': 'Site 30',
    'Bits in all': '30',
    'Facility code bits': '12',
    'Card number starts at': '13',
    'Card number bits': '16',
  };
  for (const [label, value] of Object.entries(layout)) await page.getByLabel(label).fill(value);
  await checkScreen(page, 'settings-layout');
  await button(dialog(page), 'Add layout').click();
  await expect(card(page, 'Custom bit layouts')).toContainText('Site 30');
  await checkScreen(page, 'settings-badges');

  await openPerson(page, 'Grace Okoro');
  await button(page, 'Enrol badge').click();
  await button(page, 'Type the number instead').click();
  await page.getByLabel('Printed number').fill('4000,1603');
  await choose(page, 'Written as', 'Site 30');
  await button(page, 'Add badge').click();
  await expect(card(page, 'Badges')).toContainText('4000,1603');

  await desk.api(companies.saveSettings, { allowAdminCustomizeBadges: false });
  await button(page, 'Enrol badge').click();
  await expect(dialog(page).getByRole('button')).toHaveText(['Cancel']);
});
