// Component tests: the console's built screens in headless Chromium, against the real service over
// HTTP. Each test has a service of its own. A worker's tests share one page, and start no process.
import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { test as base } from 'vitest';
import { paths, unwrap } from '#contract/platform/core';
import { owner } from './command.ts';
import { startMain } from './main-in-node.ts';
import { People } from './people.ts';
import { findProgram, root, shortLivedV8, skipReason } from './programs.ts';
import { expect, heading } from './screens.ts';
import { newCompany, startService } from './service.ts';

export * from './screens.ts';
export { owner };

const contentTypes = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.html': 'text/html',
  '.svg': 'image/svg+xml',
};

async function serveScreens() {
  const server = createServer(async ({ url }, response) => {
    const file = url.startsWith('/assets/') ? `assets/${path.basename(url)}` : 'index.html';
    response.setHeader('content-type', contentTypes[path.extname(file)] ?? 'font/woff2');
    response.setHeader('cache-control', 'max-age=3600');
    response.end(await readFile(path.join(root, 'dist/renderer', file)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs in the page, where the preload script would. */
function addBridge() {
  const events = new EventTarget();
  window.hearMain = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
  window.lanyard = {
    call: (name, input) => window.callMain(name, input),
    on(name, listener) {
      const forward = ({ detail }) => listener(detail);
      events.addEventListener(name, forward);
      return () => events.removeEventListener(name, forward);
    },
  };
}

/** The browser ends with the worker that started it. */
async function openWindow(executablePath) {
  const browser = await chromium.launch({ executablePath, args: [shortLivedV8] });
  const page = await browser.newPage({ viewport: { width: 1366, height: 820 } });
  const shared = { page, origin: await serveScreens() };
  page.setDefaultTimeout(15_000);
  page.on('dialog', (dialog) => dialog.accept());
  page.on('pageerror', (error) => shared.desk?.pageErrors.push(error.message));
  page.on(
    'console',
    (line) => line.type() === 'error' && shared.desk?.pageErrors.push(line.text()),
  );
  await page.exposeFunction('callMain', (name, input) => shared.desk?.main.call(name, input));
  await page.addInitScript(addBridge);
  return shared;
}

const realClock = {
  error: 0,
  get now() {
    return Date.now();
  },
};

class Desk extends People {
  pageErrors = [];
  #window;

  constructor(sharedWindow, service) {
    super();
    this.#window = sharedWindow;
    this.service = service;
    this.url = service.url;
    this.databaseFile = service.database.file;
  }

  /** Opens on the first run, unless there is a company. */
  async open(address = '/') {
    const { page, origin } = this.#window;
    // An event that comes while the page is loading or leaving is lost, as it is in Electron.
    const emit = (...event) =>
      void page.evaluate((given) => window.hearMain?.(...given), event).catch(() => undefined);
    this.main = await startMain({ url: this.url, folder: path.dirname(this.databaseFile), emit });
    const { userName, password } = owner;
    if (this.company) unwrap(await this.main.call('desktop.signIn', { userName, password }));
    await page.goto(origin + address);
    return page;
  }

  async openSignedIn() {
    this.company = await newCompany(this.service, { runsInstallation: true });
    this.api = this.company.call;
    const page = await this.open(paths.users);
    await expect(heading(page)).toHaveText('Users');
    return page;
  }

  async close() {
    await this.#window.page.goto('about:blank');
    // Not before: `fetch` replaces an aborted connection with an idle one, which the service waits for.
    await this.service.close();
    this.main?.stop();
  }
}

let opening;

export const test = base.extend({
  desk: async ({ skip }, use) => {
    const executablePath = findProgram('chromium');
    const reason = skipReason(executablePath, 'chromium');
    skip(reason !== undefined, reason);
    const shared = await (opening ??= openWindow(executablePath));
    const desk = (shared.desk = new Desk(shared, await startService({ clock: realClock })));
    await use(desk);
    await desk.close();
    expect(desk.pageErrors).toEqual([]);
  },
});
