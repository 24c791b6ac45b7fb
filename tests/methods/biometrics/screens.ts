// What a person does on the capture screens.
import { face } from '#tests/rigs/camera.ts';
import {
  button,
  card,
  checkCaller,
  dialog,
  expect,
  heading,
  owner,
  useMenu,
} from '#tests/rigs/console.ts';

export const nurse = { userName: 'okafor', password: 'Quiet-Ward-77' };

/** A capture runs the real models, which take their time on a busy machine. */
export const slowly = { timeout: 60_000 };

export const says = (page, text) => expect(page.getByText(text)).toBeVisible(slowly);

export async function handOver(page, part) {
  await button(card(page, 'Face and palm'), `Enrol ${part}`).click();
  await checkCaller(page);
  await button(dialog(page), 'Hand over the screen').click();
}

export async function signNotice(page) {
  await page.getByText('I have read this notice, and I agree').click();
  await page.getByLabel('Type your name to sign').fill('Zoë Okafor');
  await button(page, 'Sign and continue').click();
}

/** Turns the drawn head as the screen asks, until the screen says `ending`. */
export async function followPrompts(page, camera, ending) {
  const poses = [
    [/to your left/, face('first', { turn: 0.45 })],
    [/to your right/, face('first', { turn: -0.45 })],
    [/./, face('first')],
  ];
  let shown;
  await expect(async () => {
    const text = await page.locator('body').innerText();
    const [, pose] = poses.find(([pattern]) => pattern.test(text));
    if (pose !== shown) camera.show((shown = pose));
    expect(text).toContain(ending);
  }).toPass({ ...slowly, intervals: [100] });
}

export async function takeBack(page, { password } = owner) {
  await expect(heading(page)).toHaveText('Hand the screen back', slowly);
  await page.getByLabel('Password of').fill(password);
  await button(page, 'Return to the console').click();
}

export async function verifyAtDesk(page, part) {
  await useMenu(page, `Actions for ${part}`, 'Verify now');
}
