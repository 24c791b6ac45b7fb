// The workflow runs this on each system, after a release's own installer.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '#package.json' with { type: 'json' };
import { expect, test } from '#tests/rigs/console.ts';
import { callMain, expectFuses, withConsole } from '#tests/rigs/packaged.ts';
import { setUpAndSignIn } from './first-run.ts';

const { RIG_APP, RIG_INSTALLER, RIG_MANAGED_FROM, RIG_HOME, RIG_PCSC = 'pcsclite' } = process.env;

test('the installed console starts, loads its addons and models, and reads its managed settings', async ({
  desk,
}) => {
  test.skip(!RIG_APP, 'Needs the path of an installed console in RIG_APP.');
  await expectFuses(RIG_APP);
  const home = RIG_HOME ?? desk.home;

  await withConsole([RIG_APP], { home }, async (page) => {
    await setUpAndSignIn(page);
    expect(await callMain(page, 'about')).toMatchObject({
      version: manifest.version,
      installer: RIG_INSTALLER,
      management: {
        source: RIG_MANAGED_FROM,
        settings: { allowUpdates: false, allowedCommands: ['Services'] },
      },
    });
    expect((await callMain(page, 'state')).hasKeychain).toBe(true);

    await callMain(page, 'readers');
    const log = () => readFileSync(path.join(home, 'logs/readers.log'), 'utf8');
    await expect(() => expect(log()).toContain(`PC/SC binding: ${RIG_PCSC}`)).toPass({
      timeout: 60_000,
    });
    // A machine with no reader may have no PC/SC service, which is no fault of the build.
    const { faults } = await callMain(page, 'readers');
    expect(faults.filter(({ driver }) => driver !== 'pcsc')).toEqual([]);
  });
});
