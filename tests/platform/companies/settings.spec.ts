import {
  bothThemes,
  button,
  card,
  checkScreen,
  chooseFile,
  expect,
  goTo,
  heading,
  notice,
  owner,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { png } from '#tests/rigs/pictures.ts';

async function save(page) {
  await button(page, 'Save').click();
  await button(notice(page), 'Dismiss').click();
}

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
  await checkScreen(page, 'branding', bothThemes);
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
  await checkScreen(page, 'sign-in-branded-spanish', bothThemes);
  await page.getByLabel('Contraseña').fill(password);
  await button(page, 'Iniciar sesión').click();
  await page.getByRole('link', { name: 'Mi cuenta' }).click();
  await expect(card(page, 'Métodos de acceso')).toContainText('ContraseñaEn uso');
  await checkScreen(page, 'account-branded-spanish', bothThemes);

  await useMenu(page, 'Ana Díaz', 'Cerrar sesión');
  await signIn(page, owner);
  await goTo(page, 'Users');
  await expect(page.getByRole('columnheader', { name: 'User name' })).toBeVisible();
  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, { userName: 'adiaz', password });
  await expect(heading(page)).toHaveText('Mis aplicaciones');
  await expect(page.locator('html')).toHaveAttribute('lang', 'es');
});
