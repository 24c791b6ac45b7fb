import path from 'node:path';
import { paths } from '#contract/platform/core';
import {
  bothThemes,
  button,
  checkScreen,
  dialog,
  expect,
  heading,
  notice,
  openPerson,
  takesPictures,
  test,
  useMenu,
  visit,
} from '#tests/rigs/console.ts';

const dark = { themes: ['dark'] };

const cast = {
  owner: 'Olivia Marsh Owner',
  helpDesk: 'Hassan Qureshi Help desk',
  enroller: /^Elena Petrova/,
  msp: 'Morgan Reyes MSP owner',
  nurse: /^Zoë Adeyemi/,
};

/** Runs in the page. A table may scroll by itself, and the page must not. */
const spillsSideways = () =>
  [document.documentElement, document.querySelector('main')].some(
    ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth,
  );

/** What no page shows until it is used: a menu, a dialog, a refused field, a list to pick from and a notice. */
async function checkWhatOpens(page) {
  await openPerson(page, 'Bernard Kouassi');
  await checkScreen(page, 'tour-person', dark);
  await button(page, 'Manage').click();
  await checkScreen(page, 'tour-menu', dark);
  await page.getByRole('menuitem', { name: 'Reset password' }).click();
  await dialog(page).locator('[type=submit]').click();
  await expect(dialog(page).getByText('This is required.').first()).toBeVisible();
  await checkScreen(page, 'tour-refused-form', dark);
  await page.getByRole('button', { name: 'How did you verify' }).click();
  await checkScreen(page, 'tour-options', dark);
  await page.keyboard.press('Escape');
  await button(dialog(page), 'Cancel').click();
  await useMenu(page, 'Manage', 'Deactivate');
  await checkScreen(page, 'tour-confirmation', dark);
  await button(dialog(page), 'Deactivate').click();
  await expect(notice(page)).toContainText('Deactivated');
  await checkScreen(page, 'tour-notice', dark);
}

test("at 1280×720, every entry of each person's menu opens a page that fits and is legible in the dark, and other names lead there", async ({
  desk,
}) => {
  const page = await desk.openDemo();
  await desk.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setContentSize(1280, 720),
  );
  const panel = page.getByRole('complementary', { name: 'Demo panel' });
  const entries = page.getByRole('navigation', { name: 'Main menu' }).getByRole('listitem');
  const seen = new Set();
  await checkScreen(page, 'tour-sign-in', bothThemes);

  for (const [role, name] of Object.entries(cast)) {
    const choice = panel.getByRole('button', { name });
    const fullName = (await choice.innerText()).split('\n')[0];
    await choice.click();
    await expect(page.getByRole('banner')).toContainText(fullName);
    await button(panel, 'Hide the demo panel').click();
    const links = await entries
      .getByRole('link')
      .evaluateAll((all) => all.map((link) => [link.textContent, link.getAttribute('href')]));
    expect(links.length).toBeGreaterThan(1);

    for (const [label, href] of links.filter(([, to]) => takesPictures || !seen.has(to))) {
      seen.add(href);
      await visit(page, href);
      await expect(entries.locator(`a[aria-current][href="${href}"]`)).toBeAttached();
      await expect(heading(page)).toBeVisible();
      await expect(page.locator('[role=status]', { hasText: /^Loading/ })).toHaveCount(0);
      await expect(page.getByText(/^(This could not be loaded|Not allowed)$/)).toHaveCount(0);
      expect(await page.evaluate(spillsSideways), label).toBe(false);
      await checkScreen(page, `tour-${role}-${path.basename(href)}`, dark);
    }
    await page.getByRole('button', { name: 'Show the demo panel' }).click();
  }

  await panel.getByRole('button', { name: cast.owner }).click();
  await expect(page.getByRole('banner')).toContainText('Olivia Marsh');
  await checkWhatOpens(page);
  const idOf = (search) =>
    page.evaluate(
      async (input) => (await window.lanyard.call('users.list', input)).value.rows[0].uniqueUserId,
      { search },
    );
  const [own, other] = [await idOf('Olivia Marsh'), await idOf('Hassan Qureshi')];
  for (const [from, to] of [
    ['/aduserfunction', paths.users],
    ['/home', paths.dashboard],
    [`/dashboard/editadministrator/${other}`, paths.person(other)],
    [`/dashboard/users/editadministrator/${own}/1`, paths.signInMethods],
    [`/dashboard/edituserassignment/${other}`, paths.person(other)],
    [`${paths.editUser(own)}?isPasskeyEnrollment=true`, paths.signInMethods],
  ]) {
    await visit(page, from);
    await expect.poll(() => new URL(page.url()).pathname).toBe(to);
  }
});
