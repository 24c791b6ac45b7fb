import {
  says,
  signNotice,
  slowly,
  takeBack,
  verifyAtDesk,
} from '#tests/methods/biometrics/screens.ts';
import { test } from '#tests/rigs/browser.ts';
import {
  button,
  checkCaller,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  openPerson,
} from '#tests/rigs/console.ts';

test("the demo's simulated camera enrols a face, which is then demanded for a phone", async ({
  desk,
  newPage,
}) => {
  const page = await desk.openDemo();
  const panel = page.getByRole('complementary', { name: 'Demo panel' });
  await panel.getByRole('button', { name: 'Olivia Marsh Owner' }).click(slowly);
  const password = (await page.getByText(/^Password: /).textContent()).slice('Password: '.length);
  await goTo(page, 'Biometrics');
  await page.getByText('Verify the face before a phone is enrolled').click();
  await button(page, 'Save').click();

  await openPerson(page, 'Zoë Adeyemi');
  await button(page, 'Enrol face').click();
  await checkCaller(page);
  await button(page, 'Hand over the screen').click();
  await signNotice(page);
  await says(page, 'Simulated camera');
  await button(page, 'Verify').click(slowly);
  await takeBack(page, { password });

  await verifyAtDesk(page, 'Face');
  await choose(page, 'Simulated: a drawn person', 'Simulated: someone else');
  await says(page, 'That is not a match');
  await checkScreen(page, 'demo-camera');
  await choose(page, 'Simulated: someone else', 'Simulated: a drawn person');
  await says(page, 'It is Zoë Adeyemi');
  await button(dialog(page), 'Done').click();

  await button(page, 'Enrol phone').click();
  await checkCaller(page);
  await button(dialog(page), 'Continue').click();
  await says(page, 'First, verify your face');
  await expect(page.getByRole('img', { name: 'QR code' })).toHaveCount(0);
  await checkScreen(page, 'phone-needs-face');
  await button(page, 'Use this camera').click();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible(slowly);
  await button(dialog(page), 'Close').click();

  // A link that reaches the phone first is held there, until a station has seen her.
  const { value } = await page.evaluate(() =>
    window.lanyard.call('phones.startEnrolment', {
      uniqueUserId: window.location.pathname.split('/').at(-1),
      verification: { method: 'inPerson', ticket: 'INC-7' },
    }),
  );
  const phone = await newPage({ isPhone: true });
  await phone.goto(value.pageLink);
  await button(phone, 'Get a number for a station').click();
  const number = await phone.getByText(/^\d{4}$/).textContent();
  await checkScreen(phone, 'phone-face-number');
  await goTo(page, 'Face verification');
  await page.getByLabel('Number').fill(number);
  await checkScreen(page, 'face-verification');
  await button(page, 'Start the camera').click();
  await says(page, 'Go back to where you started');
  await expect(phone.getByRole('button', { name: /^Use this phone/ })).toBeVisible();
});
