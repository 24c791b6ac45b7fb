// Debian's Chromium, as a person's own browser or phone, beside the console.
import { chromium } from '@playwright/test';
import { test as withConsole, expect, skipUnless } from './console.ts';
import { startMail } from './mail.ts';
import { findProgram, skipReason, until } from './programs.ts';

export const test = withConsole.extend({
  mail: async ({ playwright: _ }, use) => {
    const mail = await startMail();
    await use(mail);
    await mail.close();
  },
  /** Each call gives a page with storage of its own. */
  newPage: async ({ playwright: _ }, use) => {
    const executablePath = findProgram('chromium');
    skipUnless(skipReason(executablePath, 'chromium'));
    const browser = await chromium.launch({ executablePath });
    const errors = [];
    await use(async ({ isPhone = false } = {}) => {
      const viewport = isPhone ? { width: 390, height: 760 } : { width: 1100, height: 800 };
      const page = await (
        await browser.newContext({ viewport, isMobile: isPhone, hasTouch: isPhone })
      ).newPage();
      page.setDefaultTimeout(15_000);
      page.on('pageerror', (error) => errors.push(error.message));
      page.on(
        'console',
        (line) => /Content Security/.test(line.text()) && errors.push(line.text()),
      );
      return page;
    });
    await browser.close();
    expect(errors).toEqual([]);
  },
});

export async function plugInSecurityKey(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('WebAuthn.enable');
  await session.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'usb',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
}

/** Stands where the system would start a browser. The function opens the console's next link in `page`. */
export async function asSystemBrowser({ app }, page) {
  await app.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
  });
  return async () => {
    await until(() => app.evaluate(() => globalThis.opened.length > 0), 'a link from the console');
    await page.goto(await app.evaluate(() => globalThis.opened.shift()), { waitUntil: 'commit' });
  };
}
