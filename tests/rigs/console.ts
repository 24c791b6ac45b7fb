// Playwright fixtures: the real console in real Electron, on a profile of its own.
import { test as base, expect } from '@playwright/test';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { phones } from '#contract/methods/phones';
import { users } from '#contract/people/users';
import { unwrap } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { axeViolations } from './axe.ts';
import { clientFor, lanyardIn, owner } from './command.ts';
import { launchConsole, signIn } from './electron.ts';
import { appCode } from './phone.ts';
import { Pcscd, pcscSkipReason } from './pcsc.ts';
import { copyPreparedProfile } from './prepared-profile.ts';
import { freePort, root, skipReason } from './programs.ts';

export { expect, owner, signIn };

class Desk {
  home = mkdtempSync(path.join(tmpdir(), 'lanyard-desk-'));
  lanyard = lanyardIn(this.home);
  /** Uncaught errors, and anything that the content security policy blocked. */
  pageErrors = [];
  app;
  #key;
  #server;
  #setUp = () => copyPreparedProfile(this.home);

  useCommandEnvironment(environment) {
    this.lanyard = lanyardIn(this.home, environment);
    // The environment decides where the data and its key go.
    this.#setUp = this.lanyard.init;
  }

  async open(options) {
    const { app, page } = await launchConsole(this.home, options);
    this.app = app;
    page.on('pageerror', (error) => this.pageErrors.push(error.message));
    page.on(
      'console',
      (message) => message.type() === 'error' && this.pageErrors.push(message.text()),
    );
    return page;
  }

  /** Filling the demo takes a few seconds of a core, and on a busy machine much longer. */
  async openDemo({ args = [], ...options } = {}) {
    const page = await this.open({ ...options, args: ['--demo', ...args] });
    await button(page, 'Sign in').waitFor({ timeout: 90_000 });
    return page;
  }

  async openSignedIn(options) {
    await this.#setUp();
    const page = await this.open(options);
    await signIn(page, owner);
    await expect(heading(page)).toHaveText('Dashboard');
    await goTo(page, 'Users');
    return page;
  }

  /** Signed in to a `lanyard serve` that has a public address, as a phone needs. */
  async openOnServer() {
    const port = await freePort();
    const url = `http://localhost:${port}`;
    this.lanyard = lanyardIn(path.join(this.home, 'server'));
    await this.lanyard.init();
    this.#server = await this.lanyard.serve('--port', String(port), '--public-url', url);
    writeFileSync(
      path.join(this.home, 'preferences.json'),
      JSON.stringify({ serverAddress: this.#server.url }),
    );
    const page = await this.open();
    await signInAndEnrol(page, owner);
    return { page, url };
  }

  async close() {
    await this.#server?.stop();
    this.#server = undefined;
    await this.app?.close();
    this.app = undefined;
  }

  get port() {
    return JSON.parse(readFileSync(path.join(this.home, 'preferences.json'), 'utf8')).port;
  }

  get #url() {
    return this.#server?.url ?? `http://127.0.0.1:${this.port}`;
  }

  /** Calls the console's service as a script would. */
  api = async (operation, input) => {
    this.#key ??= await this.lanyard.apiKey();
    return clientFor(this.#url, this.#key)(operation, input);
  };

  async sessionOf({ userName, password }) {
    const { state, accessToken } = await clientFor(this.#url)(sessions.signIn, {
      userName,
      password,
    });
    expect(state).toBe('signedIn');
    return clientFor(this.#url, accessToken);
  }

  async addPerson(fullName, { uid, secrets, ...fields } = {}) {
    const [firstName, lastName] = fullName.split(' ');
    const user = await this.api(users.add, {
      userName: lastName.toLowerCase(),
      firstName,
      lastName,
      ...fields,
    });
    const { uniqueUserId } = user;
    if (uid)
      await this.api(badges.enrol, { uniqueUserId, ...badgeFromHex(uid), sourceType: 'Reader' });
    if (secrets) {
      const { flowId } = await this.api(factors.startEnrolment, {
        uniqueUserId,
        factors: Object.keys(secrets),
      });
      await this.api(factors.finishEnrolment, { flowId, answers: secrets });
    }
    return user;
  }

  /** Returns the key of the authenticator app that they then hold. */
  async giveApp({ uniqueUserId }) {
    const verification = { method: 'inPerson', ticket: 'INC-7' };
    const { codeId, appKey } = await this.api(phones.startEnrolment, {
      uniqueUserId,
      verification,
    });
    await this.api(phones.confirmApp, { codeId, otp: appCode(appKey) });
    return appKey;
  }

  /** Answers the system's Save dialog, which a test cannot press, with a file of this name. */
  async saveNextFileAs(name) {
    const filePath = path.join(this.home, name);
    await this.app.evaluate(({ dialog }, chosen) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, filePath);
    return filePath;
  }

  async failSignIn(userName, times = 1) {
    const anyone = clientFor(this.#url);
    for (let tries = 0; tries < times; tries += 1)
      await anyone(sessions.signIn, { userName, password: 'wrong' }).catch(() => undefined);
  }

  childProcessId(name) {
    return this.app.evaluate(
      ({ app }, wanted) => app.getAppMetrics().find((metric) => metric.name === wanted)?.pid,
      name,
    );
  }
}

export const test = base.extend({
  // Playwright reads a fixture's needs from this pattern, so it must be one even when unused.
  desk: async ({ playwright: _ }, use) => {
    const desk = new Desk();
    await use(desk);
    await desk.close();
    rmSync(desk.home, { recursive: true, force: true });
    expect(desk.pageErrors).toEqual([]);
  },
  pcscd: async ({ playwright: _ }, use) => {
    skipUnless(pcscSkipReason());
    const pcscd = new Pcscd();
    await pcscd.start();
    await use(pcscd);
    await pcscd.stop();
  },
});

export function skipUnless(reason) {
  test.skip(reason !== undefined, reason);
}

export function needKeychain() {
  skipUnless(
    skipReason(
      process.env.RIG_HAS_KEYCHAIN === 'yes',
      'gnome-keyring, dbus-x11 and libsecret-tools',
    ),
  );
}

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
  const choice = page.getByRole('menuitem', { name: item });
  // A dialog that has just closed hands the focus back a frame later, which shuts a menu opened in between.
  await expect(async () => {
    if (await page.getByRole('menu').isHidden())
      await page.getByRole('button', { name: menu }).click();
    await expect(choice).toBeVisible({ timeout: 3000 });
  }).toPass({ timeout: 20_000 });
  await choice.click();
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
 * Checks the screen with axe in both themes. Unless RIG_PICTURES is `no`, it leaves a picture of each
 * in test-results/screens.
 */
export async function checkScreen(page, name) {
  // A page that was locked before it had loaded stays so, out of sight.
  await expect(page.locator('[role=status]:visible', { hasText: /^Loading/ })).toHaveCount(0);
  for (const [colorScheme, rules] of Object.entries(axeRulesByTheme)) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(comeToRest);
    if (process.env.RIG_PICTURES !== 'no')
      await page.screenshot({
        path: path.join(root, 'test-results/screens', `${name}-${colorScheme}.png`),
        animations: 'disabled',
        caret: 'initial',
      });
    expect(await axeViolations(page, rules), `${name}, ${colorScheme}`).toEqual([]);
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
