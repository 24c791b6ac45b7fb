import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '#package.json' with { type: 'json' };
import {
  button,
  card,
  checkScreen,
  expect,
  heading,
  notice,
  owner,
  test,
  typeAsReader,
} from '#tests/rigs/console.ts';
import { copyPreparedProfile } from '#tests/rigs/prepared-profile.ts';
import { managedIn, openAbout } from './screens.ts';

async function saveBundle(desk, page) {
  const file = await desk.saveNextFileAs('support.txt');
  await button(page, 'Save a support bundle').click();
  await expect(notice(page)).toContainText(`Saved as ${file}.`);
  return readFileSync(file, 'utf8');
}

test('About shows the version and the managed settings, and saves a bundle with no secrets', async ({
  desk,
}) => {
  const { file, env, manage } = managedIn(desk.home);
  const dataKey = Buffer.alloc(32, 'a made-up key').toString('base64');
  desk.useCommandEnvironment({ LANYARD_DATA_KEY: dataKey });
  const page = await desk.openSignedIn({ env: { ...env, LANYARD_DATA_KEY: dataKey } });
  await desk.addPerson('Mei Chen', { uid: '1EA68671', email: 'mei@harbour.example' });
  await typeAsReader(page, '1EA68671');
  await expect(heading(page)).toHaveText('Mei Chen');

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('support bundle', { delay: 60 });
  await page.getByRole('dialog').getByText('About this console').click();
  await expect(card(page, 'This console')).toContainText(manifest.version);
  await expect(card(page, 'Updates')).toContainText('This copy does not update itself.');
  const managed = card(page, 'Managed settings');
  await expect(managed).toContainText('Nothing is managed');
  await checkScreen(page, 'about');

  manage({
    allowUpdates: false,
    allowedPrograms: ['/opt/charts', '/opt/viewer'],
    serverAdress: '',
  });
  await openAbout(page);
  await expect(managed).toContainText(`From the file ${file}`);
  await expect(managed).toContainText(/ignores them: serverAdress.*UpdatesOff.*\/opt\/charts/);
  await managed.scrollIntoViewIfNeeded();
  await checkScreen(page, 'about-managed');
  manage({ allowedPrograms: ['/opt/charts'], updateFeed: 'http://updates.harbour.example' });
  await expect(managed).toContainText('updateFeed is not an HTTPS address');
  await expect(managed).not.toContainText('/opt/charts');

  const apiKey = await desk.lanyard.apiKey();
  const slip = `A library failed: ${dataKey} ${apiKey} postgres://lanyard:Tulip-9@db/lanyard\n`;
  appendFileSync(path.join(desk.home, 'logs/service.log'), slip);
  const bundle = await saveBundle(desk, page);
  for (const fact of [
    `"version": "${manifest.version}"`,
    'LANYARD_DATA_KEY',
    '"route":"/api/GetUserRFID"',
    'A library failed',
    'PC/SC binding',
    'updateFeed is not',
  ])
    expect(bundle).toContain(fact);
  for (const secret of [
    dataKey,
    apiKey,
    owner.password,
    'Tulip-9',
    '1EA68671',
    'Chen',
    'Okoro',
    'mei@',
  ])
    expect(bundle).not.toContain(secret);
});

test('a console that cannot start still saves a support bundle, which says why', async ({
  desk,
}) => {
  await copyPreparedProfile(desk.home);
  writeFileSync(path.join(desk.home, 'lanyard.db'), 'Not a database');
  const page = await desk.open();
  await expect(heading(page)).toHaveText('The database is damaged');
  expect(await saveBundle(desk, page)).toContain('"error": "databaseDamaged"');
  await checkScreen(page, 'failure-support');
});
