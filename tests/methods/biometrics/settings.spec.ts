import { biometrics } from '#contract/methods/biometrics';
import {
  button,
  checkScreen,
  dialog,
  expect,
  goTo,
  notice,
  openPerson,
  test,
} from '#tests/rigs/console.ts';
import { handOver, nurse, says, takeBack } from './screens.ts';

test('an owner sets the rules and the notice, finds a consent, and blocks a station that has no camera', async ({
  desk,
}) => {
  // No camera at all, whatever the computer that runs this has.
  const page = await desk.openSignedIn({
    args: ['--use-fake-device-for-media-stream=device-count=0'],
  });
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });
  const tab = (name) => page.getByRole('link', { name, exact: true }).last().click();

  await goTo(page, 'Biometrics');
  await button(page, 'Check this computer').click();
  await says(page, 'dlib-resnet-1, palm-compcode-1');
  await page.getByText('Palms', { exact: true }).click();
  await button(page, 'Save').click();
  await expect.poll(async () => (await desk.api(biometrics.settings)).isPalmEnabled).toBe(false);
  await checkScreen(page, 'biometric-settings');

  await tab('Consent notice');
  await expect(page.getByLabel('Wording, version 1')).toHaveValue(/three years/);
  await checkScreen(page, 'consent-notice');
  await page.getByLabel('Wording').fill('{{company}} keeps your template for three years.');
  await button(page, 'Publish as version 2').click();
  await expect(notice(page)).toContainText('Version 2 is published');

  await openPerson(page, 'Zoë Okafor');
  await handOver(page, 'face');
  await says(page, 'Harbour General keeps your template');
  await button(page, 'I do not agree').click();
  await says(page, 'Nothing was captured');
  await takeBack(page);
  await expect(button(page, 'Enrol left palm')).toHaveCount(0);

  await handOver(page, 'face');
  await page.getByText('I have read this notice').click();
  await button(page, 'Español').click();
  await says(page, 'le pide su consentimiento');
  await expect(button(page, 'Firmar y continuar')).toBeDisabled();
  await page.getByText('He leído este aviso').click();
  await page.getByLabel('Escriba su nombre').fill('Zoë Okafor');
  await button(page, 'Firmar y continuar').click();
  await button(page, 'English').click();
  await says(page, /No camera was found|No se encontró ninguna cámara/);
  await button(page, 'Cancel').click();
  await takeBack(page);

  await goTo(page, 'Biometrics');
  await tab('Signed consents');
  await expect(page.getByRole('row', { name: 'Zoë Okafor' })).toContainText(
    /Version 1.*Spanish.*In force/,
  );
  await checkScreen(page, 'consents');
  await page.getByRole('row', { name: 'Zoë Okafor' }).click();
  await expect(dialog(page)).toContainText('le pide su consentimiento');
  await checkScreen(page, 'consent-record');
  await button(dialog(page), 'Close').click();
  await tab('Destruction receipts');
  await says(page, 'No template has been destroyed');

  await tab('Stations');
  await button(page, 'Block').click();
  await button(dialog(page), 'Block').click();
  await expect(page.getByRole('row', { name: 'This computer' })).toContainText('Blocked');
  await checkScreen(page, 'capture-stations');
  await openPerson(page, 'Zoë Okafor');
  await handOver(page, 'face');
  await expect(dialog(page)).toContainText('This computer is not allowed to capture');
});
