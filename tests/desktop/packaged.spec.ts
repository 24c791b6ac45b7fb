import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { cleanEnvironment } from '../rigs/command.ts';
import { expect, heading, owner, signIn, test } from '../rigs/console.ts';
import { sandboxFlags } from '../rigs/electron.ts';
import { placeCard } from '../rigs/pcsc.ts';
import { freePort, root } from '../rigs/programs.ts';

test('the packaged Linux app has its fuses set, signs in and reads a badge', async ({
  desk,
  pcscd: _,
}) => {
  test.setTimeout(300_000);
  const output = path.join(desk.home, 'release');
  execFileSync(
    process.execPath,
    [
      'scripts/package.ts',
      '--linux',
      'dir',
      `-c.directories.output=${output}`,
      '-c.npmRebuild=false',
    ],
    { cwd: root, stdio: 'pipe' },
  );
  const binary = path.join(
    output,
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
    'lanyard-console',
  );

  const wire = await getCurrentFuseWire(binary);
  const fusesOn = Object.keys(FuseV1Options).filter(
    (name) => wire[FuseV1Options[name]] === '1'.charCodeAt(0),
  );
  expect(fusesOn).toEqual([
    'EnableCookieEncryption',
    'EnableEmbeddedAsarIntegrityValidation',
    'OnlyLoadAppFromAsar',
  ]);

  // Playwright's launcher needs the inspect fuse. Chromium's own port drives the build as it ships.
  await desk.lanyard.init();
  const port = await freePort();
  const app = spawn(binary, [...sandboxFlags, `--remote-debugging-port=${port}`], {
    cwd: desk.home,
    env: cleanEnvironment({ LANYARD_HOME: desk.home }),
    stdio: 'ignore',
  });
  const exited = once(app, 'exit');
  try {
    let page;
    await expect(async () => {
      [page] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0].pages();
      expect(page).toBeDefined();
    }).toPass();
    await signIn(page, owner);
    await expect(heading(page)).toHaveText('Dashboard');

    await desk.addPerson('Mei Chen', { uid: '1EA68671' });
    await expect(page.getByText('Reader ready')).toBeVisible();
    const badge = await placeCard('1EA68671');
    await expect(heading(page)).toHaveText('Mei Chen');
    await badge.lift();
    const { value } = await page.evaluate(() => window.lanyard.call('desktop.readers', {}));
    expect(value.faults).toEqual([]);
  } finally {
    app.kill();
    await exited;
  }
});
