import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { biometrics } from '#contract/methods/biometrics';
import { picturesIn, readPicture } from '#internal/native/capture/pictures.ts';
import {
  anotherPicture,
  blank,
  face,
  faceSet,
  fileCamera,
  noFaceSet,
  twoFaces,
} from '#tests/rigs/camera.ts';
import {
  bothThemes,
  button,
  card,
  checkScreen,
  dialog,
  expect,
  openPerson,
  signIn,
  skipUnless,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  followPrompts,
  handOver,
  nurse,
  says,
  signNotice,
  slowly,
  takeBack,
  verifyAtDesk,
} from './screens.ts';

const captureProcess = 'Lanyard capture';

async function atNursesPage(desk, camera) {
  const page = await desk.openSignedIn({ args: camera.args });
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });
  await openPerson(page, 'Zoë Okafor');
  return page;
}

const bridge = (page, name, input = {}) =>
  page.evaluate(async (call) => (await window.lanyard.call(...call)).failure?.error, [name, input]);

test('a nurse consents, enrols her face, and signs in with it, where a picture or a stranger cannot', async ({
  desk,
}) => {
  const camera = fileCamera(desk.home);
  const page = await atNursesPage(desk, camera);
  const openCamera = () =>
    page.evaluate(() =>
      navigator.mediaDevices.getUserMedia({ video: true }).catch(({ name }) => name),
    );

  await test.step('consent comes first, on a screen that reaches nothing else', async () => {
    expect(await desk.childProcessId(captureProcess)).toBeUndefined();
    await handOver(page, 'face');
    await expect(page.getByRole('region', { name: 'Notice', exact: true })).toContainText(
      'Harbour General asks',
    );
    await expect(button(page, 'Sign and continue')).toBeDisabled();
    await checkScreen(page, 'consent');
    expect(await bridge(page, 'users.list')).toBe('notAllowedNow');
    expect(await bridge(page, 'desktop.beginCapture', { number: '1234' })).toBe('notAllowedNow');
    expect(await openCamera()).toBe('NotAllowedError');
    await signNotice(page);
  });

  await test.step('a blank frame, the dark, two faces and a still picture are refused', async () => {
    await says(page, '0 of 3 samples');
    await says(page, 'Put your face in the outline');
    await says(page, 'Simulated camera');
    camera.show(blank([8, 8, 8]));
    await says(page, 'Too dark');
    camera.show(twoFaces());
    await says(page, 'One face only');
    await says(page, '0 of 3 samples');
    camera.show(face('first'));
    await says(page, 'Turn your head');
    await checkScreen(page, 'capture-face');
    await says(page, 'The head turns were not seen');
    await checkScreen(page, 'capture-refused');
  });

  await test.step('a head that turns is captured, and her other picture verifies it', async () => {
    await button(page, 'Try again').click();
    await followPrompts(page, camera, 'Now check that it works');
    await checkScreen(page, 'capture-verify', bothThemes);
    camera.show(face('second'));
    await button(page, 'Verify').click();
    await says(page, 'nothing is enrolled yet');
    camera.show(face('first', anotherPicture));
    await button(page, 'Try again').click();
    await takeBack(page);
    await expect(card(page, 'Face and palm')).toContainText(/Face.*Enrolled.*Consent/);
    await card(page, 'Face and palm').scrollIntoViewIfNeeded();
    await checkScreen(page, 'person-biometrics');
  });

  await test.step('each trouble with the camera or the service has its message and a way on', async () => {
    await desk.api(biometrics.saveSettings, { needsLiveness: false });
    camera.show(blank());
    const retry = () => button(dialog(page), 'Try again').click();
    await verifyAtDesk(page, 'Face');
    await says(page, 'Put your face in the outline');
    process.kill(await desk.childProcessId(captureProcess), 'SIGKILL');
    await says(page, 'The capture service stopped');
    await retry();
    await says(page, 'Put your face in the outline');
    await page.evaluate(() => document.querySelector('video').srcObject.getTracks()[0].stop());
    await says(page, 'The camera was unplugged');

    // A file camera can be neither held by another program nor forbidden by the system.
    for (const [name, message] of [
      ['NotReadableError', 'Close any other program'],
      ['NotAllowedError', 'privacy settings'],
    ]) {
      await page.evaluate((error) => {
        navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', error));
      }, name);
      await retry();
      await says(page, message);
    }
    await page.evaluate(() => delete navigator.mediaDevices.getUserMedia);
    camera.show(face('first', anotherPicture));
    await retry();
    await says(page, 'It is Zoë Okafor');
    await button(dialog(page), 'Done').click();
    expect(await openCamera()).toBe('NotAllowedError');
  });

  await test.step('at sign-in a stranger is refused, and she gets in', async () => {
    await demand(desk.api, { second: ['face'] });
    await useMenu(page, /^Grace Okoro$/, 'Sign out');
    camera.show(face('second'));
    await signIn(page, nurse);
    await says(page, 'That is not a match. Tries left: 4.');
    await checkScreen(page, 'sign-in-face');
    // The minute of idleness is cut short, and nothing else is.
    await desk.app.evaluate(() => {
      const real = setTimeout;
      globalThis.setTimeout = (run, ms, ...rest) => real(run, ms === 60_000 ? 4000 : ms, ...rest);
    });
    camera.show(face('first', anotherPicture));
    await button(page, 'Try again').click();
    await expect(page.getByRole('banner')).toContainText('Zoë Okafor', slowly);
    await expect.poll(() => desk.childProcessId(captureProcess)).toBeUndefined();
  });

  await test.step('no picture is in the profile', async () => {
    const files = readdirSync(desk.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== 'camera.y4m')
      .map((entry) => readFileSync(path.join(entry.parentPath, entry.name)));
    const jpegStart = Buffer.from('ffd8ffe0', 'hex');
    // The drawing's backdrop, as the camera gives it.
    const hasPixels = (file) =>
      /(?:[\xcc-\xd4][\xd1-\xd9][\xd7-\xdf]\xff){64}/.test(file.toString('latin1'));
    expect(files.filter((file) => hasPixels(file) || file.indexOf(jpegStart) === 0)).toEqual([]);
  });
});

test('with real photographs, one person enrols, their other picture verifies, and another person does not', async ({
  desk,
}) => {
  skipUnless(faceSet ? undefined : noFaceSet);
  const pictures = (await picturesIn(faceSet)).slice(0, 3);
  const [first, again, stranger] = await Promise.all(pictures.map(({ file }) => readPicture(file)));
  const camera = fileCamera(desk.home, first);
  const page = await atNursesPage(desk, camera);
  await handOver(page, 'face');
  await signNotice(page);
  await says(page, 'The head turns were not seen');

  await desk.api(biometrics.saveSettings, { needsLiveness: false });
  await button(page, 'Try again').click();
  await says(page, 'Now check that it works');
  camera.show(again);
  await button(page, 'Verify').click();
  await takeBack(page);
  camera.show(stranger);
  await verifyAtDesk(page, 'Face');
  await says(page, 'That is not a match');
});
