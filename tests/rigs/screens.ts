// What a person does on any screen, in Electron or in a browser, and the check of a screen with axe.
import { expect as usualExpect } from '@playwright/test';
import path from 'node:path';
import { unwrap } from '#contract/platform/core';
import { axeViolations } from './axe.ts';
import { signIn } from './electron.ts';
import { appCode } from './phone.ts';
import { root } from './programs.ts';

export { signIn };

/** Outside Playwright's own runner, nothing else sets how long it waits. */
export const expect = usualExpect.configure({ timeout: 15_000 });

export const heading = (page) => page.getByRole('heading', { level: 1 });
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const card = (page, name) => page.getByRole('region', { name, exact: true });

export const dialog = (page) => page.getByRole('dialog').or(page.getByRole('alertdialog')).last();
export const notice = (page) => page.getByRole('region', { name: 'Notices' });

/** Calls the service as whoever is signed in at the console. */
export const operatorOf = (page) => async (operation, input) =>
  unwrap(await page.evaluate((call) => window.lanyard.call(...call), [operation.name, input]));

/** Adds the key on screen to an app, and gives its code. Returns the key. */
export async function enrolApp(page) {
  const key = (await page.locator('code').textContent()).replaceAll(' ', '');
  await page.getByLabel('Code that the app shows').fill(appCode(key));
  await button(page, 'Confirm identity').click();
  return key;
}

/** `steps` is how far ahead, since a code works once and enrolling used the present one. */
export async function giveAppCode(page, key, steps = 1) {
  const field = page.getByLabel('Authenticator app', { exact: true });
  await field.fill(appCode(key, Date.now() + steps * 30_000));
  await field.press('Enter');
}

/** An administrator's first sign-in anywhere but at the embedded console. */
export async function signInAndEnrol(page, person) {
  await signIn(page, person);
  await expect(heading(page)).toHaveText('Set up a second factor');
  return enrolApp(page);
}

export async function goTo(page, name) {
  await page
    .getByRole('navigation', { name: 'Main menu' })
    .getByRole('link', { name, exact: true })
    .click();
}

/** Goes to an address of the console's, as its own links would. */
export function visit(page, path) {
  return page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
}

export async function openPerson(page, name) {
  await goTo(page, 'Users');
  await page.getByRole('row', { name }).click();
  await expect(heading(page)).toHaveText(name);
}

export async function choose(page, label, option) {
  await page.getByRole('button', { name: label }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export async function checkCaller(page, method = 'In person, with photo ID') {
  await choose(page, 'How did you verify', method);
  await dialog(page).getByLabel('Ticket').fill('INC-7');
}

export async function useMenu(page, menu, item) {
  await page.getByRole('button', { name: menu }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/**
 * Types as a keyboard-style reader does. The events carry a reader's own timestamps, since a busy
 * test machine cannot be relied on to deliver them at that pace.
 */
export async function typeAsReader(page, text, { shownAs = text } = {}) {
  const session = await page.context().newCDPSession(page);
  const codeOf = (key) => (/\d/.test(key) ? `Digit${key}` : key === ',' ? 'Comma' : `Key${key}`);
  const keys = [
    ...[...text].map((key, index) => ({
      code: codeOf(key),
      key: shownAs[index],
      text: shownAs[index],
    })),
    { code: 'Enter', key: 'Enter', text: '\r', windowsVirtualKeyCode: 13 },
  ];
  // Well apart from whatever was typed before.
  await page.waitForTimeout(250);
  const startedAt = Date.now() / 1000;
  for (const [index, key] of keys.entries()) {
    const timestamp = startedAt + index * 0.004;
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', ...key, timestamp });
    await session.send('Input.dispatchKeyEvent', {
      type: 'keyUp',
      code: key.code,
      key: key.key,
      timestamp,
    });
  }
  await session.detach();
}

export const takesPictures = process.env.RIG_PICTURES === 'yes';

/** For a screen whose colours the tour does not reach, such as a company's own. */
export const bothThemes = { themes: ['dark', 'light'] };

// The themes differ in colour alone.
const axeRulesByTheme = {
  dark: ['color-contrast', 'link-in-text-block'],
  light: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
};

/** Runs in the page. Axe must not judge a colour halfway through its change. */
async function comeToRest() {
  await document.fonts.ready;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (const animation of document.getAnimations())
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
}

/**
 * Checks the screen with axe, in the light theme unless `themes` says otherwise. The tour of the demo
 * checks the dark one. With RIG_PICTURES=yes it checks both, and leaves pictures in test-results/screens.
 */
export async function checkScreen(page, name, { themes = ['light'] } = {}) {
  // A page that was locked before it had loaded stays so, out of sight.
  await expect(page.locator('[role=status]:visible', { hasText: /^Loading/ })).toHaveCount(0);
  for (const colorScheme of takesPictures ? bothThemes.themes : themes) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(comeToRest);
    if (takesPictures)
      await page.screenshot({
        path: path.join(root, 'test-results/screens', `${name}-${colorScheme}.png`),
        animations: 'disabled',
        caret: 'initial',
      });
    const violations = await axeViolations(page, axeRulesByTheme[colorScheme]);
    expect(violations, `${name}, ${colorScheme}`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: null });
}

/** Types into a picker, and takes the option of that name. */
export async function pick(page, label, name) {
  await page.getByRole('combobox', { name: label }).pressSequentially(name.slice(0, 4));
  await page.getByRole('option', { name }).click();
}

export async function chooseFile(page, buttonName, name, content) {
  const choosing = page.waitForEvent('filechooser');
  await button(page, buttonName).click();
  await (
    await choosing
  ).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}
