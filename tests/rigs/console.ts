// Playwright fixtures: the real console in real Electron, on a profile of its own.
import { test as base, expect } from '@playwright/test';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { paths } from '#contract/platform/core';
import { clientFor, lanyardIn, owner } from './command.ts';
import { launchConsole } from './electron.ts';
import { Pcscd, pcscSkipReason } from './pcsc.ts';
import { People } from './people.ts';
import { copyPreparedDemo, copyPreparedProfile } from './prepared-profile.ts';
import { freePort, shortLivedV8, skipReason } from './programs.ts';
import { button, heading, signIn, signInAndEnrol, visit } from './screens.ts';

export * from './screens.ts';
export { owner };

class Desk extends People {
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

  async open({ args = [], env } = {}) {
    const { app, page } = await launchConsole(this.home, { args: [shortLivedV8, ...args], env });
    this.app = app;
    page.on('pageerror', (error) => this.pageErrors.push(error.message));
    page.on(
      'console',
      (message) => message.type() === 'error' && this.pageErrors.push(message.text()),
    );
    return page;
  }

  async openDemo({ args = [], ...options } = {}) {
    await copyPreparedDemo(this.home);
    const page = await this.open({ ...options, args: ['--demo', ...args] });
    await button(page, 'Sign in').waitFor();
    return page;
  }

  async openSignedIn(options) {
    await this.#setUp();
    const page = await this.open(options);
    await button(page, 'Sign in').waitFor();
    // Straight there, since drawing the dashboard's charts first would slow every test.
    await visit(page, paths.users);
    await signIn(page, owner);
    await expect(heading(page)).toHaveText('Users');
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

  get url() {
    return this.#server?.url ?? `http://127.0.0.1:${this.port}`;
  }

  /** Calls the console's service as a script would. */
  api = async (operation, input) => {
    this.#key ??= await this.lanyard.apiKey();
    return clientFor(this.url, this.#key)(operation, input);
  };

  /** Answers the system's Save dialog, which a test cannot press, with a file of this name. */
  async saveNextFileAs(name) {
    const filePath = path.join(this.home, name);
    await this.app.evaluate(({ dialog }, chosen) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, filePath);
    return filePath;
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
