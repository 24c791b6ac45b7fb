import { badges, type CustomLayout } from '#contract/methods/badges';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { readSettings } from '#service/platform/companies';
import {
  changesBetween,
  handle,
  insertMany,
  type Handler,
  type ReadContext,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `layout` is JSON. */
    badgeLayouts: { name: string; layout: string };
  }
}

export async function demandCustomising(context: ReadContext): Promise<void> {
  if (!(await readSettings(context)).allowAdminCustomizeBadges)
    throw refusal('badgeCustomisingOff');
}

async function readLayouts({ db }: ReadContext): Promise<CustomLayout[]> {
  const rows = await db.selectFrom('badgeLayouts').select('layout').orderBy('name').execute();
  return rows.map(({ layout }) => JSON.parse(layout) as CustomLayout);
}

function audited(layouts: CustomLayout[]): Record<string, string> {
  const described = layouts.map(
    (layout) =>
      `${layout.name} (${layout.length} bits, facility ${layout.facilityBits} from ${layout.facilityStart}, ` +
      `card ${layout.cardBits} from ${layout.cardStart}${layout.hasParity ? ', parity' : ''})`,
  );
  return { badgeLayouts: described.sort().join('; ') };
}

export const badgeLayoutHandlers: Handler[] = [
  handle(badges.layouts, async (_, context) => ({
    rows: (await readSettings(context)).allowAdminCustomizeBadges ? await readLayouts(context) : [],
  })),

  handle(badges.saveLayouts, async ({ rows }, context) => {
    await demandCustomising(context);
    const names = rows.map(({ name }) => name);
    const name = names.find((candidate, index) => names.indexOf(candidate) < index);
    if (name) throw invalidFields({ name: message('fields', 'nameRepeated', { name }) });

    const changes = changesBetween(audited(await readLayouts(context)), audited(rows));
    await context.db.deleteFrom('badgeLayouts').execute();
    const stored = rows.map((layout) => ({ name: layout.name, layout: JSON.stringify(layout) }));
    await insertMany(context, 'badgeLayouts', stored);
    if (changes.badgeLayouts) context.audit({ changes });
    return { rows };
  }),
];
