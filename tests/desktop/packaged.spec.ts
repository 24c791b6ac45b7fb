import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { says, signNotice } from '../biometrics/screens.ts';
import { fileCamera, hand } from '../rigs/camera.ts';
import { cleanEnvironment } from '../rigs/command.ts';
import { button, expect, heading, owner, signIn, test } from '../rigs/console.ts';
import { sandboxFlags } from '../rigs/electron.ts';
import { placeCard } from '../rigs/pcsc.ts';
import { freePort, root } from '../rigs/programs.ts';

test('the packaged Linux app has its fuses set, signs in, reads a badge and runs the models', async ({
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
      '-c.extraMetadata.allowsFileCamera=true',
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
  const camera = fileCamera(desk.home, hand(1));
  const app = spawn(binary, [...sandboxFlags, ...camera.args, `--remote-debugging-port=${port}`], {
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

    await button(page, 'Enrol left palm').click();
    await button(page, 'Hand over the screen').click();
    await signNotice(page);
    await says(page, 'Now check that it works');
    const faces = await page.evaluate(() =>
      window.lanyard.call('desktop.checkCapture', { kind: 'face' }),
    );
    expect(faces.value).toEqual({ engine: 'dlib-resnet-1' });
  } finally {
    app.kill();
    await exited;
  }
});
