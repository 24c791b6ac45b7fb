import { createServer } from 'node:http';
import path from 'node:path';
import { expect, heading, owner, test } from '#tests/rigs/console.ts';
import { root } from '#tests/rigs/programs.ts';

test('the window is sandboxed, has only the bridge, and can load or reach nothing else', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const requests = [];
  const site = createServer((request, response) =>
    response.end(String(requests.push(request.url))),
  );
  await new Promise((resolve) => site.listen(0, '127.0.0.1', resolve));
  const outside = `http://127.0.0.1:${site.address().port}/`;

  await test.step('preferences', async () => {
    const preferences = await desk.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      allowRunningInsecureContent: false,
      experimentalFeatures: false,
      webviewTag: false,
    });
    expect(preferences.enableBlinkFeatures).toBeFalsy();
    expect(
      await page.evaluate(() => [
        window.location.origin,
        typeof require,
        typeof process,
        Object.keys(window.lanyard),
      ]),
    ).toEqual(['lanyard://console', 'undefined', 'undefined', ['call', 'on']]);
  });

  await test.step('content security policy', async () => {
    const blocked = await page.evaluate(async (url) => {
      const directives = new Set();
      document.addEventListener('securitypolicyviolation', (event) =>
        directives.add(event.effectiveDirective),
      );
      document.body.append(
        Object.assign(document.createElement('script'), { textContent: 'window.injected = true' }),
        Object.assign(document.createElement('style'), { textContent: 'body { display: none }' }),
        Object.assign(document.createElement('img'), { src: url }),
        Object.assign(document.createElement('iframe'), { src: url }),
      );
      await fetch(url).catch(() => undefined);
      await new Promise((resolve) => setTimeout(resolve, 300));
      return [...directives].sort();
    }, outside);
    expect(blocked).toEqual(
      expect.arrayContaining(['connect-src', 'img-src', 'script-src-elem', 'style-src-elem']),
    );
    expect(await page.evaluate(() => window.injected)).toBeUndefined();
  });

  await test.step('permissions', async () => {
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
    expect(
      await page.evaluate(
        async () => (await navigator.permissions.query({ name: 'camera' })).state,
      ),
    ).toBe('denied');
  });

  await test.step('the bridge passes no token call, no unknown call and no demo call', async () => {
    const calls = [
      ['sessions.signIn', { userName: owner.userName, password: owner.password }],
      ['sessions.refresh', { refreshToken: 'x' }],
      ['constructor', {}],
      ['desktop.demoCast', {}],
      [42, {}],
    ];
    const errors = await page.evaluate(
      (list) =>
        Promise.all(
          list.map(async ([name, input]) => (await window.lanyard.call(name, input)).failure.error),
        ),
      calls,
    );
    expect(errors).toEqual(Array(calls.length).fill('notAllowedNow'));
  });

  await test.step('the protocol serves nothing outside its folder', async () => {
    const statusOf = (url) =>
      desk.app.evaluate(async ({ net }, target) => (await net.fetch(target)).status, url);
    expect(await statusOf('lanyard://console/assets/..%2f..%2fmain%2findex.js')).toBe(404);
    expect(await statusOf('lanyard://other/assets/index.js')).toBe(404);
  });

  await test.step('another page with the same preload script gets no answer', async () => {
    const answer = await desk.app.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL('data:text/html,other');
        const result = await other.webContents.executeJavaScript(
          'window.lanyard.call("users.list", {})',
        );
        other.destroy();
        return result;
      },
      path.join(root, 'dist/preload/index.cjs'),
    );
    expect(answer.failure.error).toBe('notAllowedNow');
  });

  await test.step('no new window and no navigation', async () => {
    await expect(heading(page)).toHaveText('Users');
    expect(await page.evaluate((url) => window.open(url), outside)).toBeNull();
    await page.evaluate((url) => window.location.assign(url), outside);
    await new Promise((resolve) => setTimeout(resolve, 500));
    const urls = await desk.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((window) => window.webContents.getURL()),
    );
    expect([urls, requests]).toEqual([['lanyard://console/dashboard/users'], []]);
  });

  site.close();
  // These are the policy's own reports of what it blocked above.
  desk.pageErrors.length = 0;
});
