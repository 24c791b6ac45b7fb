import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '#package.json' with { type: 'json' };
import { managedIn, openAbout } from '#tests/hosting/updates/screens.ts';
import { button, card, dialog, expect, heading, test } from '#tests/rigs/console.ts';
import { callMain, expectFuses, packageInto, windowAt, withConsole } from '#tests/rigs/packaged.ts';
import { startFeed } from '#tests/rigs/update-feed.ts';
import { setUpAndSignIn } from './first-run.ts';

const name = 'lanyard-console';
const installedVersion = () =>
  spawnSync('dpkg-query', ['-W', '-f=${Version}', name], { encoding: 'utf8' }).stdout;

async function build(output, version) {
  await packageInto(output, [`-c.extraMetadata.version=${version}`]);
  return path.join(
    output,
    readdirSync(output).find((file) => file.endsWith('.deb')),
  );
}

test('the Debian package installs, updates itself from a feed, and leaves the data when it is removed', async ({
  desk,
}) => {
  test.skip(!existsSync('/etc/debian_version') || process.getuid() !== 0, 'Needs root on Debian.');
  test.skip(installedVersion() !== '', 'Lanyard is installed here, and this would remove it.');
  const [first, next] = await Promise.all(
    [manifest.version, '99.0.0'].map((version) => build(path.join(desk.home, version), version)),
  );
  const feed = await startFeed();
  for (const file of [next, path.join(next, '../latest-linux.yml')])
    feed.files[path.basename(file)] = readFileSync(file);
  const { env, manage } = managedIn(desk.home);

  try {
    execFileSync('apt-get', ['install', '-y', '--no-install-recommends', first], { stdio: 'pipe' });
    await expectFuses(`/opt/Lanyard/${name}`);
    await withConsole([name], { home: desk.home, env }, async (page, { port, exited }) => {
      await setUpAndSignIn(page);
      await desk.addPerson('Mei Chen');
      await openAbout(page);
      await expect(card(page, 'This console')).toContainText('The Debian package');
      await expect(card(page, 'Updates')).toContainText('nowhere to look for updates');
      manage({ updateFeed: feed.url });
      await button(page, 'Check now').click();
      await button(page, 'Restart and update').click({ timeout: 60_000 });
      await button(dialog(page), 'Restart and update').click({ noWaitAfter: true });
      await exited;

      // It starts again with the same arguments, and so on the same port.
      const updated = await windowAt(port);
      try {
        await expect(heading(updated)).toHaveText('Dashboard');
        expect([installedVersion(), (await callMain(updated, 'about')).version]).toEqual([
          '99.0.0',
          '99.0.0',
        ]);
        await updated.getByRole('link', { name: 'Users', exact: true }).first().click();
        await expect(updated.getByRole('row', { name: 'Mei Chen' })).toBeVisible();
      } finally {
        await updated.close();
      }
    });
  } finally {
    feed.stop();
    execFileSync('dpkg', ['--purge', name], { stdio: 'pipe' });
  }

  expect(['/opt/Lanyard', `/usr/bin/${name}`].filter(existsSync)).toEqual([]);
  expect((await desk.lanyard.json(['audit', 'verify'])).intact).toBe(true);
});
