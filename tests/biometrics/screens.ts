// What a person does on the capture screens.
import {
  button,
  card,
  checkCaller,
  dialog,
  expect,
  heading,
  owner,
  useMenu,
} from '../rigs/console.ts';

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

export async function takeBack(page, { password } = owner) {
  await expect(heading(page)).toHaveText('Hand the screen back', slowly);
  await page.getByLabel('Password of').fill(password);
  await button(page, 'Return to the console').click();
}

export async function verifyAtDesk(page, part) {
  await useMenu(page, `Actions for ${part}`, 'Verify now');
}
