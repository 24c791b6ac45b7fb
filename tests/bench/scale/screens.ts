// Every page of the menu, in two consoles that each run their own service.
import { launchConsole, signIn } from '#tests/rigs/electron.ts';
import { owner } from '#tests/rigs/command.ts';
import { median } from '../timing.ts';
import { onSqlite, sizes, withKey } from './hospitals.ts';
import { limits, shown } from './index.ts';

const rounds = 5;

const menuOf = (page) => page.getByRole('navigation', { name: 'Main menu' });

/** Runs in the page. It ends at the first frame after which nothing has been loading for a while. */
async function timeVisit(href) {
  const startedAt = performance.now();
  history.pushState(null, '', href);
  dispatchEvent(new PopStateEvent('popstate'));
  const isShown = () =>
    document.querySelector(`a[aria-current][href="${href}"]`) &&
    document.querySelector('h1') &&
    ![...document.querySelectorAll('[role=status]')].some(({ textContent }) =>
      /^Loading/.test(textContent),
    );
  let shownAt;
  while (!shownAt || performance.now() - shownAt < 60) {
    await new Promise((resolve) => window.requestAnimationFrame(resolve));
    shownAt = isShown() ? (shownAt ?? performance.now()) : undefined;
  }
  if (/This could not be loaded/.test(document.body.textContent))
    throw new Error(`${href} failed.`);
  return shownAt - startedAt;
}

/** Otherwise the window would show at once what it has kept from the last round. */
async function forgetAll(page) {
  await page.reload();
  await menuOf(page).waitFor();
}

export async function measureScreens(scratch, { only, keep }) {
  const closers = [];
  try {
    const pages = [];
    for (const size of sizes) {
      const { home, lanyard, remove } = await onSqlite({ scratch, kept: keep ?? scratch }, size);
      closers.push(remove);
      // It migrates a sample that an earlier version has kept, for which the sign-in would not wait.
      await lanyard.apiKey();
      const { app, page } = await launchConsole(home, { env: withKey });
      closers.push(() => app.close());
      await signIn(page, owner);
      await menuOf(page).waitFor();
      pages.push(page);
    }
    const links = await menuOf(pages[0])
      .getByRole('listitem')
      .getByRole('link')
      .evaluateAll((all) => all.map((link) => [link.textContent, link.getAttribute('href')]));
    const screens = links.map(([name, href]) => ({ name, href, times: [[], []] }));
    for (let round = 0; round < rounds; round += 1)
      for (const [index, page] of pages.entries()) {
        await page.bringToFront();
        await forgetAll(page);
        for (const { href, times } of screens)
          times[index].push(await page.evaluate(timeVisit, href));
      }

    console.log(`${screens.length} screens.`);
    const figures = screens
      .filter(({ name }) => new RegExp(only ?? '').test(name))
      .map(({ name, times: [small, large] }) => ({
        ...{ name: `The screen ${name}`, ours: median(large), theirs: median(small) },
        ...{ against: 'its time at 10,000', limit: limits.page },
      }));
    return shown(figures, only);
  } finally {
    for (const close of closers.toReversed()) await close();
  }
}
