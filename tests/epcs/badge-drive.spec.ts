import { badges } from '#contract/methods/badges';
import { groups } from '#contract/people/groups';
import {
  button,
  card,
  checkScreen,
  expect,
  goTo,
  heading,
  pick,
  test,
  typeAsReader,
} from '#tests/rigs/console.ts';
import { placeCard } from '#tests/rigs/pcsc.ts';
import { startLine } from './screens.ts';

test('a badge drive takes two taps for each person, and a badge that is left behind goes to nobody else', async ({
  desk,
  pcscd: _,
}) => {
  const page = await desk.openSignedIn();
  const people = [];
  for (const name of ['Ana Baker', 'Mei Chen', 'Wen Zhao']) people.push(await desk.addPerson(name));
  const uniqueUserIdList = people.map(({ uniqueUserId }) => uniqueUserId);
  await desk.api(groups.add, { groupName: 'Night shift', uniqueUserIdList });

  await goTo(page, 'Enrolment line');
  await button(page, 'New line').click();
  await page.getByLabel('Name').fill('Night badges');
  await pick(page, 'Group', 'Night shift');
  await checkScreen(page, 'line-new');
  await button(page, 'Save').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Night badges' })).toContainText(
    '3 waiting',
  );
  await checkScreen(page, 'lines');
  await startLine(page, 'Night badges');

  const comesUp = async (name) => {
    await expect(heading(page)).toHaveText(name);
    await expect(card(page, 'Enrol their badge')).toBeVisible();
  };
  /** Gives the card, which is still on the reader. */
  const tapTwice = async (uid) => {
    const first = await placeCard(uid);
    await expect(page.getByText('Lift the badge')).toBeVisible();
    await first.lift();
    return placeCard(uid);
  };

  await comesUp('Ana Baker');
  const leftBehind = await tapTwice('1EA68671');
  await comesUp('Mei Chen');
  await checkScreen(page, 'line-badge');
  await leftBehind.lift();
  // A reader that types repeats a badge that lies on it.
  await typeAsReader(page, '1EA68671');
  await typeAsReader(page, '1EA68671');
  await expect(page.getByRole('alert')).toContainText('in the name of Ana Baker');
  await typeAsReader(page, '5C3E91D7');
  await expect(page.getByText('Tap the same badge again')).toBeVisible();
  await button(page, 'Not here, next').click();
  await comesUp('Wen Zhao');
  await typeAsReader(page, '5C3E91D7');
  await expect(page.getByText('last tapped for Mei Chen')).toBeVisible();
  await checkScreen(page, 'line-badge-left');
  const second = await tapTwice('7A11C0DE');
  await button(page, 'Call them again').click();
  await comesUp('Mei Chen');
  await second.lift();
  const third = await tapTwice('5C3E91D7');
  await expect(page.getByText('Everyone is done')).toBeVisible();
  await third.lift(0);

  const held = await Promise.all(
    uniqueUserIdList.map((uniqueUserId) => desk.api(badges.list, { uniqueUserId })),
  );
  expect(held.map(({ rows }) => rows.map(({ number }) => number))).toEqual([
    ['1EA68671'],
    ['5C3E91D7'],
    ['7A11C0DE'],
  ]);
});
