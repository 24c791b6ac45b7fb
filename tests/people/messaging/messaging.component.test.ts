import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  notice,
  test,
  useMenu,
} from '#tests/rigs/component.ts';
import { signingSecret, startHttp, startMail } from '#tests/rigs/mail.ts';

test('providers are set up and tested, a mail is reworded, and the report shows what failed', async ({
  desk,
}) => {
  const mail = await startMail();
  const gateway = await startHttp(() => [403, { message: 'The account is suspended.' }]);
  try {
    const page = await desk.openSignedIn();
    const field = (label) => page.getByLabel(label, { exact: true });
    await goTo(page, 'Mail and SMS');

    await button(page, 'Set up mail').click();
    await field('Server').fill('127.0.0.1');
    await field('From address').fill('lanyard');
    await button(page, 'Save').click();
    await expect(field('From address')).toHaveAccessibleDescription(/Enter an address/);
    await checkScreen(page, 'messaging-smtp');
    await field('From address').fill('lanyard@harbour.example');
    await choose(page, 'Encryption', 'None');
    await field('Port').fill(String(mail.providers.email.provider.port));
    await button(page, 'Save').click();
    await button(page, 'Send a test: mail').click();
    await button(page, 'Send').click();
    await expect(dialog(page)).toContainText('The provider accepted it');
    expect((await mail.next('owner@harbour.example')).subject).toBe('A test from Harbour General');
    await button(dialog(page), 'Close').click();

    await button(page, 'Set up text messages').click();
    await choose(page, 'Send through', 'Webhook');
    await field('Address').fill(gateway.url);
    await field('Signing secret').fill(signingSecret);
    await button(page, 'Save').click();
    await button(page, 'Send a test: text messages').click();
    await field('To number').fill('312 555 0142');
    await button(page, 'Send').click();
    await expect(dialog(page)).toContainText('HTTP 403. The account is suspended.');
    await button(dialog(page), 'Close').click();
    await checkScreen(page, 'messaging-providers');

    await page.getByRole('link', { name: 'Mail wording' }).click();
    await choose(page, 'Sign-in code', 'Sign-in method set');
    await expect(field('Subject')).toHaveValue(/was set up/);
    await field('Text').fill('Dear {{name}}, something changed.');
    await button(page, 'Save').click();
    await expect(field('Text')).toHaveAccessibleDescription('The text must hold {{factor}}.');
    await field('Text').fill('Dear {{name}},\n\nYour {{factor}} is ready.');
    await expect(card(page, 'Preview')).toContainText('Dear Grace Okoro');
    await button(page, 'Save').click();
    await expect(button(page, 'Reset to standard')).toBeVisible();
    await checkScreen(page, 'messaging-wording');
    await desk.addPerson('Zoë Okafor', { email: 'zoe@harbour.example', uid: '1EA68671' });
    expect((await mail.next('zoe@harbour.example')).text).toContain('Your Badge is ready.');
    await button(page, 'Reset to standard').click();
    await button(page, 'Reset').click();
    await expect(field('Text')).toHaveValue(/^Hello/);

    await desk.addPerson('Mei Chen', { mobile: '312 555 0177', uid: '2EA68672' });
    await goTo(page, 'Messages sent');
    await expect(page.getByRole('row', { name: 'Mei Chen' })).toContainText('Not delivered');
    await checkScreen(page, 'messaging-report');
    await goTo(page, 'Dashboard');
    await page.getByRole('link', { name: '1 message could not be delivered' }).click();
    await expect(page.getByRole('rowheader')).toHaveText([/Mei Chen/, '+1 312 555 0142']);

    await goTo(page, 'Mail and SMS');
    await useMenu(page, 'Actions for text messages', 'Remove');
    await button(dialog(page), 'Remove').click();
    await expect(notice(page)).toContainText('The provider was removed.');
  } finally {
    await Promise.all([mail.close(), gateway.close()]);
  }
});
