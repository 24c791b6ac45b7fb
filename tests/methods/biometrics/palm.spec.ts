import { test } from '#tests/rigs/browser.ts';
import { anotherHold, fileCamera, hand, twoHands } from '#tests/rigs/camera.ts';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  openPerson,
  signIn,
  useMenu,
} from '#tests/rigs/console.ts';
import { demand } from '#tests/rigs/policy.ts';
import { handOver, nurse, says, signNotice, slowly, takeBack } from './screens.ts';

test('a nurse enrols a palm, confirms a sign-in in her browser with it at a station, and withdraws', async ({
  desk,
  newPage,
}) => {
  const camera = fileCamera(desk.home);
  const page = await desk.openSignedIn({ args: camera.args });
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });
  const right = (seed, pose) => hand(seed, { isRight: true, ...pose });

  await test.step('a blank frame, two hands, the other hand and a textureless palm are refused', async () => {
    await openPerson(page, 'Zoë Okafor');
    await handOver(page, 'right palm');
    await signNotice(page);
    await says(page, '0 of 3 samples');
    await says(page, 'Hold up your right palm');
    for (const [frame, prompt] of [
      [twoHands(), 'One hand only'],
      [hand(1), 'Use your other hand'],
      [right(null), 'No lines can be seen'],
    ]) {
      camera.show(frame);
      await says(page, prompt);
    }
    await says(page, '0 of 3 samples');
    await checkScreen(page, 'capture-palm');
  });

  await test.step('her palm is captured, and verified when held differently', async () => {
    camera.show(right(1));
    await says(page, 'Now check that it works');
    camera.show(right(1, anotherHold));
    await button(page, 'Verify').click();
    await takeBack(page);
    await expect(card(page, 'Face and palm')).toContainText(/Right palm.*Enrolled/);
  });

  const browser = await newPage();
  await test.step("a browser's sign-in asks a station, where someone else's palm is refused", async () => {
    await demand(desk.api, { second: ['palm', 'palmPush'] });
    await useMenu(page, /^Grace Okoro$/, 'Sign out');
    await browser.goto(`http://localhost:${desk.port}/login`);
    await signIn(browser, nurse);
    await button(browser, 'Get a number for a station').click();
    const number = await browser.getByText(/^\d{4}$/).textContent();
    await checkScreen(browser, 'palm-push');

    await says(page, 'face or palm is wanted');
    await checkScreen(page, 'capture-wanted');
    await button(page, 'Enter number').click();
    const type = async (digits) => {
      await dialog(page).getByLabel('Number').fill(digits);
      await button(dialog(page), 'Start the camera').click();
    };
    await type(number === '0000' ? '0001' : '0000');
    await says(page, 'Nothing is waiting under that number');
    await checkScreen(page, 'capture-number');
    camera.show(right(2));
    await type(number);
    await says(page, 'That is not a match');
    await expect(dialog(page)).toContainText('For Zoë Okafor');
    camera.show(right(1, anotherHold));
    await button(dialog(page), 'Try again').click();
    await says(page, 'Go back to where you started');
    await expect(browser.getByRole('banner')).toContainText('Zoë Okafor', slowly);
    await button(dialog(page), 'Done').click();
  });

  await test.step('she signs in at the station with it, withdraws, and has a receipt', async () => {
    await signIn(page, nurse);
    await expect(page.getByRole('banner')).toContainText('Zoë Okafor', slowly);
    await goTo(page, 'Sign-in methods');
    await useMenu(page, 'Actions for Consent', 'Withdraw consent');
    await button(dialog(page), 'Withdraw and destroy').click();
    await expect(card(page, 'Face and palm')).toContainText('Right palm: template destroyed');
    await checkScreen(page, 'own-biometrics');
    await button(page, 'Receipt').click();
    await expect(dialog(page)).toContainText('Consent withdrawn');
    await checkScreen(page, 'receipt');
  });
});
