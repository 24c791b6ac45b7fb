import { expect, test } from 'vitest';
import { badgeFromWritten, badges, bitsOf, customLayout } from '#contract/methods/badges';
import { calibrate } from '#contract/methods/readers';
import { companies } from '#contract/platform/companies';
import { expectRefusal, useService } from '#tests/rigs/service.ts';

const rig = useService();

/** The card comes before the facility, with bits between them, as in no standard format. */
const layout = {
  name: 'Site 30',
  length: 30,
  facilityStart: 21,
  facilityBits: 8,
  cardStart: 1,
  cardBits: 16,
  hasParity: true,
};
const bits = '1' + '0000011001000011' + '0000' + '01110110' + '0';

test("a company's own layout turns a printed number into the bits that a reader gives, and back", async () => {
  const typed = badgeFromWritten('118,1603', 'facilityCard', layout);
  expect(bitsOf(typed)).toBe(bits);
  expect(calibrate({ bits }, '118,1603')).toEqual([]);
  expect(calibrate({ bits }, '118,1603', [layout])).toMatchObject([
    { badge: typed, profile: { format: layout } },
  ]);

  const company = await rig.newCompany();
  await company.call(badges.saveLayouts, { rows: [layout] });
  expect((await company.call(badges.layouts)).rows).toEqual([layout]);
  const { uniqueUserId } = await company.addPerson();
  const enrolled = await company.call(badges.enrol, {
    uniqueUserId,
    ...typed,
    format: layout,
    sourceType: 'Manual',
  });
  expect(enrolled.number).toBe('118,1603');
  await expectRefusal(company.call(badges.saveLayouts, { rows: [layout, layout] }), 'invalidInput');
});

test.for([{ cardStart: 0 }, { facilityStart: 22 }, { facilityStart: 16 }])(
  'a layout with %o is refused',
  (change) => {
    expect(customLayout.safeParse({ ...layout, ...change }).success).toBe(false);
  },
);

test('with customising off, numbers cannot be typed and layouts are not offered, but taps enrol', async () => {
  const company = await rig.newCompany();
  await company.call(badges.saveLayouts, { rows: [layout] });
  await company.call(companies.saveSettings, { allowAdminCustomizeBadges: false });
  const person = await company.addPerson();
  await expectRefusal(
    company.enrol(person, '1EA68671', { sourceType: 'Manual' }),
    'badgeCustomisingOff',
  );
  await expectRefusal(company.call(badges.saveLayouts, { rows: [] }), 'badgeCustomisingOff');
  expect((await company.call(badges.layouts)).rows).toEqual([]);
  expect((await company.enrol(person, '1EA68671')).status).toBe('active');
});
