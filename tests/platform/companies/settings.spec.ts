import { companies } from '#contract/platform/companies';
import {
  button,
  card,
  checkScreen,
  choose,
  chooseFile,
  dialog,
  expect,
  goTo,
  heading,
  notice,
  openPerson,
  owner,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { png } from '#tests/rigs/pictures.ts';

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

test('branding is previewed, then shows at sign-in and to an end user, who can choose Spanish', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const password = 'Quiet-Ward-77';
  await desk.addPerson('Ana Díaz', { userName: 'adiaz', secrets: { password } });
  await goTo(page, 'Branding');
  await chooseFile(page, 'Choose Logo', 'logo.png', '<svg/>');
  await expect(page.getByRole('alert')).toContainText('not a PNG or JPEG');
  await chooseFile(page, 'Choose Logo', 'logo.png', png(160, 40));
  await chooseFile(page, 'Choose Icon', 'icon.png', png(32, 32));
  await chooseFile(page, 'Choose Background', 'wall.png', png(8, 8, { colour: [205, 222, 238] }));
  await page.getByRole('textbox', { name: /^Primary colour/ }).fill('#ff9900');
  await page.getByRole('textbox', { name: /^Secondary colour/ }).fill('#0b2545');
  await page.getByLabel('Message').fill('Locked out? Call the help desk on 4357.');
  const previewed = card(page, 'Preview of the sign-in screen').locator('button');
  await expect(previewed).toHaveCSS('background-color', 'rgb(255, 153, 0)');
  await expect(previewed).toHaveCSS('color', 'rgb(0, 0, 0)');
  await checkScreen(page, 'branding');
  await save(page);
  await expect(button(page, 'Save')).not.toHaveCSS('background-color', 'rgb(255, 153, 0)');

  await useMenu(page, 'Grace Okoro', 'Sign out');
  await expect(page.getByRole('img', { name: 'Company logo' })).toBeVisible();
  await button(page, 'Español').click();
  await expect(page.getByText('Traducción automática')).toBeVisible();
  await page.getByLabel('Nombre de usuario').fill('adiaz');
  await page.getByLabel('Contraseña').fill('wrong');
  await button(page, 'Iniciar sesión').click();
  await expect(page.getByRole('alert')).toContainText('son incorrectos');
  await checkScreen(page, 'sign-in-branded-spanish');
  await page.getByLabel('Contraseña').fill(password);
  await button(page, 'Iniciar sesión').click();
  await page.getByRole('link', { name: 'Mi cuenta' }).click();
  await expect(card(page, 'Métodos de acceso')).toContainText('ContraseñaEn uso');
  await checkScreen(page, 'account-branded-spanish');

  await useMenu(page, 'Ana Díaz', 'Cerrar sesión');
  await signIn(page, owner);
  await goTo(page, 'Users');
  await expect(page.getByRole('columnheader', { name: 'User name' })).toBeVisible();
  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, { userName: 'adiaz', password });
  await expect(heading(page)).toHaveText('Mis aplicaciones');
  await expect(page.locator('html')).toHaveAttribute('lang', 'es');
});
