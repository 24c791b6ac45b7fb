import { card, expect, typeAsReader } from '#tests/rigs/screens.ts';

export const [zoesBadge, spare] = ['1EA68671', '5C3E91D7'];

export async function tapTwice(page, uid) {
  await typeAsReader(page, uid);
  await expect(page.getByText('Tap the same badge again')).toBeVisible();
  await typeAsReader(page, uid);
}

export const badgeRow = (page, number) =>
  card(page, 'Badges').getByRole('listitem').filter({ hasText: number });
