import { applications } from '#contract/access/applications';
import { test as withBrowser } from '#tests/rigs/browser.ts';
import {
  button,
  expect,
  heading,
  operatorOf,
  owner,
  signIn,
  useMenu,
} from '#tests/rigs/console.ts';
import { startSite } from './stand-ins.ts';

export const test = withBrowser.extend({
  /** The two differ in their port alone. */
  sites: async ({ playwright: _ }, use) => {
    const other = await startSite();
    const site = await startSite(other.origin);
    await use({ site, other });
    site.close();
    other.close();
  },
});

export const nurse = { userName: 'okafor', password: owner.password };

export const tile = (scope, name) => scope.getByRole('link', { name: new RegExp(`^${name}`) });

export const applicationAdder = (page) => (name, settings, fields) =>
  operatorOf(page)(applications.add, { name, settings, isForEveryone: true, ...fields });

export async function changeTo(page, login) {
  await useMenu(page, owner.fullName, 'Sign out');
  await expect(button(page, 'Sign in')).toBeVisible();
  await signIn(page, login);
  await expect(heading(page)).toHaveText('My applications');
}

export async function giveCredential(page, { username, password }) {
  await page.getByLabel('User name').fill(username);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, 'Save and open').click();
}

/** The same keys as `typeAsReader`, by the way that a real keyboard's reach a site's window. */
export async function tapInWindow({ app }, url, text) {
  await app.evaluate(
    ({ webContents }, [address, keys]) => {
      const contents = webContents.getAllWebContents().find((one) => one.getURL() === address);
      for (const keyCode of keys)
        for (const type of ['keyDown', 'char', 'keyUp']) {
          const modifiers = /^[A-F]$/.test(keyCode) ? ['shift'] : [];
          contents.sendInputEvent({ type, keyCode, modifiers });
        }
    },
    [url, [...text, 'Enter']],
  );
}
