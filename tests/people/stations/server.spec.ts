import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { factors } from '#contract/sign-in/factors';
import { clientFor, lanyardIn } from '#tests/rigs/command.ts';
import {
  button,
  checkScreen,
  expect,
  goTo,
  heading,
  owner,
  signInAndEnrol,
  skipUnless,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';
import { findProgram, freePort, skipReason } from '#tests/rigs/programs.ts';

async function connectTo(page, address) {
  await page.getByLabel('Server address').fill(address);
  await button(page, 'Connect').click();
}

async function openConnectForm(desk, options) {
  const page = await desk.open(options);
  await page.getByRole('button', { name: 'Connect to a server' }).click();
  return page;
}

test("a console joins a server, is approved for badges, and rides out the server's restart", async ({
  desk,
}) => {
  const lanyard = lanyardIn(path.join(desk.home, 'server'));
  const { uniqueUserId } = await lanyard.init();
  let server = await lanyard.serve();
  try {
    const call = clientFor(server.url, await lanyard.apiKey());
    await call(badges.enrol, { uniqueUserId, ...badgeFromHex('1EA68671'), sourceType: 'Reader' });
    const { flowId } = await call(factors.startEnrolment, {
      uniqueUserId,
      factors: ['pin'],
      verification: { method: 'inPerson', ticket: 'INC-7' },
    });
    await call(factors.finishEnrolment, { flowId, answers: { pin: '482913' } });

    const page = await openConnectForm(desk);
    await connectTo(page, `http://127.0.0.1:${await freePort()}`);
    await expect(page.getByRole('alert')).toContainText('ERR_CONNECTION_REFUSED');
    await checkScreen(page, 'connect');
    await connectTo(page, server.url);
    await expect(heading(page)).toHaveText('Harbour General');
    await typeAsReader(page, '1EA68671');
    await expect(page.getByText('This computer is not approved for badge sign-in')).toBeVisible();

    await signInAndEnrol(page, owner);
    await goTo(page, 'Stations');
    await expect(page.getByRole('row', { name: 'This computer' })).toContainText(
      'Awaiting approval',
    );
    await checkScreen(page, 'stations');
    await button(page, 'Approve').click();
    await button(page.getByRole('alertdialog'), 'Approve').click();
    await expect(page.getByRole('row', { name: 'This computer' })).toContainText('Approved');

    await server.stop();
    await expect(page.getByText('Lanyard is reconnecting')).toBeVisible();
    server = await lanyard.serve('--port', new URL(server.url).port);
    await expect(page.getByText('Lanyard is reconnecting')).toBeHidden();

    await useMenu(page, 'Grace Okoro', 'Sign out');
    await expect(button(page, 'Sign in')).toBeVisible();
    await typeAsReader(page, '1EA68671');
    await page.getByLabel('PIN').fill('482913');
    await button(page, 'Sign in').click();
    await expect(heading(page)).toHaveText('Dashboard');

    await server.stop();
    await useMenu(page, 'Grace Okoro', 'Sign out');
    await expect(page.getByText('the service could not be told')).toBeVisible();
    await button(page, 'Change server').click();
    await button(page, 'Forget server').click();
    await expect(heading(page)).toHaveText('Welcome to Lanyard');
  } finally {
    await server.stop();
  }
});

test("HTTPS works only once the computer trusts the server's certificate", async ({ desk }) => {
  skipUnless(
    skipReason(
      process.platform === 'linux' && findProgram('openssl') && findProgram('certutil'),
      'openssl and libnss3-tools',
    ),
  );
  const run = (program, args) =>
    execFileSync(program, args.split(' '), { cwd: desk.home, stdio: 'ignore' });
  const newCertificate = 'req -x509 -newkey rsa:2048 -nodes -days 2';
  run('openssl', `${newCertificate} -subj /CN=Harbour-CA -keyout ca.key -out ca.pem`);
  run(
    'openssl',
    `${newCertificate} -subj /CN=lanyard -CA ca.pem -CAkey ca.key -keyout key.pem -out cert.pem -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE`,
  );

  const lanyard = lanyardIn(path.join(desk.home, 'server'));
  await lanyard.init();
  const server = await lanyard.serve(
    '--tls-cert',
    path.join(desk.home, 'cert.pem'),
    '--tls-key',
    path.join(desk.home, 'key.pem'),
  );
  try {
    const env = { HOME: desk.home };
    mkdirSync(path.join(desk.home, '.pki/nssdb'), { recursive: true });
    run('certutil', '-N --empty-password -d sql:.pki/nssdb');
    let page = await openConnectForm(desk, { env });
    await connectTo(page, server.url);
    await expect(page.getByRole('alert')).toContainText('is not trusted by this computer');
    await desk.close();

    run('certutil', '-A -n harbour -t C,, -i ca.pem -d sql:.pki/nssdb');
    page = await openConnectForm(desk, { env });
    await connectTo(page, server.url);
    await signInAndEnrol(page, owner);
    await expect(heading(page)).toHaveText('Dashboard');
  } finally {
    await server.stop();
  }
});
