import { extractFile, listPackage } from '@electron/asar';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { biometrics } from '#contract/methods/biometrics';
import manifest from '#package.json' with { type: 'json' };
import { managedIn, openAbout } from '#tests/hosting/updates/screens.ts';
import {
  followPrompts,
  handOver,
  nurse,
  says,
  signNotice,
  slowly,
  takeBack,
} from '#tests/methods/biometrics/screens.ts';
import { anotherPicture, face, fileCamera } from '#tests/rigs/camera.ts';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  openPerson,
  owner,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { callMain, expectFuses, packageInto, withConsole } from '#tests/rigs/packaged.ts';
import { placeCard } from '#tests/rigs/pcsc.ts';
import { demand } from '#tests/rigs/policy.ts';
import { copyPreparedProfile } from '#tests/rigs/prepared-profile.ts';
import { freePort } from '#tests/rigs/programs.ts';
import { startFeed } from '#tests/rigs/update-feed.ts';

test.skip(
  process.platform !== 'linux',
  'The workflow tries the other systems on their installers.',
);

let output, binary, resources, feed;

test.beforeAll(async () => {
  test.setTimeout(300_000);
  output = mkdtempSync(path.join(tmpdir(), 'lanyard-release-'));
  feed = await startFeed();
  const args = ['--linux', 'dir', '-c.extraMetadata.allowsFileCamera=true'];
  binary = await packageInto(output, args, { LANYARD_UPDATE_FEED: feed.url });
  resources = path.join(binary, '../resources');
  // As in the Debian package, which debian.check.ts really installs and updates.
  writeFileSync(path.join(resources, 'package-type'), 'deb');
});

test.afterAll(() => {
  feed?.stop();
  rmSync(output, { recursive: true, force: true });
});

async function tap(uid, seen) {
  const badge = await placeCard(uid);
  await seen();
  await badge.lift();
}

test('the packaged app has its fuses set, its notices, and only what it uses', async () => {
  await expectFuses(binary);
  for (const file of ['LICENSE', 'NOTICE', 'THIRD-PARTY-LICENSES.txt', 'managed/Lanyard.admx'])
    expect(existsSync(path.join(resources, file)), file).toBe(true);

  const archive = path.join(resources, 'app.asar');
  const files = listPackage(archive, { isPack: false });
  const within = (folder) =>
    files
      .filter((file) => path.dirname(file) === folder)
      .map((file) => path.basename(file))
      .sort();
  expect(within('/')).toEqual(['dist', 'node_modules', 'package.json']);
  expect(within('/dist')).not.toContain('cli');
  expect(within('/dist/main')).toContain('tray.png');
  expect(within('/dist/models')).toHaveLength(10);
  expect(
    files.filter((file) => /prebuilds.*(darwin|win32|android|musl)|\.(ts|map|cc)$/.test(file)),
  ).toEqual([]);

  // Each package that is there is needed by another, and none lacks what it needs once it is built.
  const packed = files
    .filter((file) => /node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(file))
    .map((file) => JSON.parse(extractFile(archive, file.slice(1))));
  const needs = (kind) => [manifest, ...packed].flatMap((one) => Object.keys(one[kind] ?? {}));
  const names = packed.map(({ name }) => name);
  const wanted = [...needs('dependencies'), ...needs('optionalDependencies')];
  expect(names.filter((name) => !wanted.includes(name))).toEqual([]);
  expect(new Set(needs('dependencies').filter((name) => !names.includes(name)))).toEqual(
    new Set(['nan', 'node-addon-api', 'prebuild-install']),
  );
});

test('in the packaged app a nurse enrols a badge and her face, is found by one and signs in with the other', async ({
  desk,
  pcscd: _,
}) => {
  test.setTimeout(240_000);
  await copyPreparedProfile(desk.home);
  const camera = fileCamera(desk.home, face('first'));
  feed.offer(manifest.version);

  await withConsole([binary, ...camera.args], desk, async (page) => {
    await signIn(page, owner);
    await expect(heading(page)).toHaveText('Dashboard');
    await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });

    await test.step('two taps enrol the badge, and a third finds her', async () => {
      await openPerson(page, 'Zoë Okafor');
      await expect(page.getByText('Reader ready')).toBeVisible();
      await button(page, 'Enrol badge').click();
      await tap('1EA68671', () => says(page, 'Lift the badge off the reader'));
      await says(page, 'Tap the same badge again');
      await tap('1EA68671', () => says(page, 'Badge enrolled for Zoë Okafor.'));
      await goTo(page, 'Audit log');
      await expect(heading(page)).toHaveText('Audit log');
      await tap('1EA68671', () => expect(heading(page)).toHaveText('Zoë Okafor'));
      expect((await callMain(page, 'readers')).faults).toEqual([]);
    });

    await test.step('she consents, turns her head, and is verified', async () => {
      await handOver(page, 'face');
      await signNotice(page);
      await followPrompts(page, camera, 'Now check that it works');
      camera.show(face('first', anotherPicture));
      await button(page, 'Verify').click();
      await takeBack(page);
      await expect(card(page, 'Face and palm')).toContainText(/Face.*Enrolled.*Consent/);
      expect(await callMain(page, 'checkCapture', { kind: 'palm' })).toHaveProperty('engine');
    });

    await test.step('at sign-in a stranger is refused, and she gets in', async () => {
      await desk.api(biometrics.saveSettings, { needsLiveness: false });
      await demand(desk.api, { second: ['face'] });
      await useMenu(page, /^Grace Okoro$/, 'Sign out');
      camera.show(face('second'));
      await signIn(page, nurse);
      await says(page, 'That is not a match.');
      camera.show(face('first', anotherPicture));
      await button(page, 'Try again').click();
      await expect(page.getByRole('banner')).toContainText('Zoë Okafor', slowly);
      expect(await callMain(page, 'switchUpdates', { isOn: false })).toBe('notAllowedNow');
    });

    await test.step('meanwhile it has looked for an update, unasked', async () => {
      await expect
        .poll(async () => (await callMain(page, 'updateStatus')).progress.name)
        .toBe('current');
    });
  });
  expect((await desk.lanyard.json(['audit', 'verify'])).intact).toBe(true);
});

test('the packaged app reads a large company in its threads, which load SQLite from the archive', async ({
  desk,
}) => {
  await copyPreparedProfile(desk.home);
  await desk.lanyard.json(['sample', '--users', '3000']);
  await withConsole([binary], desk, async (page) => {
    await signIn(page, owner);
    await goTo(page, 'Users');
    await page.getByRole('searchbox').last().fill('sample.example');
    await expect(page.getByText('3,000 in all')).toBeVisible();
  });
});

test('the packaged app downloads a sound update, and obeys its off switch and its managed settings', async ({
  desk,
}) => {
  await copyPreparedProfile(desk.home);
  const { env, manage } = managedIn(desk.home);
  const deadFeed = `http://127.0.0.1:${await freePort()}`;
  const downloads = () => readdirSync(path.join(desk.home, 'cache/lanyard-updater/pending'));

  await withConsole([binary], { home: desk.home, env }, async (page) => {
    await signIn(page, owner);
    await openAbout(page);
    const updates = card(page, 'Updates');
    const theSwitch = updates.getByRole('checkbox');
    const checkFinds = async (words) => {
      await button(updates, 'Check now').click();
      await expect(updates).toContainText(words);
    };

    await test.step('no release, an older one and a damaged one', async () => {
      feed.files = {};
      await checkFinds(`${feed.url} describes no release`);
      feed.offer('0.0.1');
      await checkFinds('Lanyard is up to date.');
      feed.offer('99.0.0', { isDamaged: true });
      await checkFinds('does not match its checksum');
      expect(downloads()).toEqual([]);
      expect(await callMain(page, 'installUpdate')).toBe('updateNotReady');
      await checkScreen(page, 'about-update-failed');
    });

    await test.step('while it is off, nothing is asked', async () => {
      await updates.getByText('Look for updates and download them').click();
      await expect(updates).toContainText('Updates are off.');
      feed.asked = [];
      expect(await callMain(page, 'checkForUpdate')).toBe('updatesOff');
      expect(feed.asked).toEqual([]);
    });

    await test.step('switched on, it downloads the update and offers it', async () => {
      feed.offer('99.0.0');
      await updates.getByText('Look for updates and download them').click();
      await expect(updates).toContainText('Version 99.0.0 is ready to install.');
      expect(downloads()).toContain('lanyard-console_99.0.0.deb');
      await checkScreen(page, 'about-update-ready');
      await goTo(page, 'Dashboard');
      await button(page, 'Restart and update').click();
      await checkScreen(page, 'update-confirm');
      await button(dialog(page), 'Cancel').click();
      await button(page, 'Later').click();
      await expect(page.getByText('is ready to install')).toBeHidden();
      await openAbout(page);
    });

    await test.step('managed settings stop it, or send it to another feed', async () => {
      manage({ allowUpdates: false });
      await expect(updates).toContainText('Updates are off.');
      await expect(theSwitch).toBeDisabled();
      expect(await callMain(page, 'installUpdate')).toBe('updateNotReady');
      expect(await callMain(page, 'switchUpdates', { isOn: true })).toBe('updatesManaged');

      manage({ allowUpdates: true, updateFeed: deadFeed });
      await checkFinds(`${deadFeed} could not be asked for updates`);
    });

    await test.step('a console that cannot start is still offered it', async () => {
      feed.files = {};
      manage({});
      await callMain(page, 'signOut');
      rmSync(path.join(desk.home, 'lanyard.db'));
      await callMain(page, 'forgetServer');
      await expect(heading(page)).toHaveText('The database is missing');
      await expect(button(page, 'Check for an update')).toBeVisible();
      feed.offer('99.0.0');
      await button(page, 'Check for an update').click();
      await expect(button(page, 'Restart and update')).toBeVisible();
      await checkScreen(page, 'failure-update');
    });
  });
});
