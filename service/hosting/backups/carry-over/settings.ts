import type { Settings } from '#contract/platform/companies';
import type { Merge } from './merge.ts';

/** Each of these lets someone in, so turning it off took something away. */
const openings = [
  'isUserPortalEnabled',
  'isEnableEnrollment',
  'isFaceEnabled',
  'isPalmEnabled',
  'isAllowDevice',
] as const satisfies (keyof Settings)[];

/** The time zone stays too, since a registration's last day ends by it. Other settings go back to the backup's. */
export async function carrySettings(merge: Merge): Promise<void> {
  const companies = await merge.run<Record<'company_id' | 'was' | 'became', string>>(
    `select company_id, companies.settings as was, later.settings as became
    from companies join ${merge.former('companies')} later using (company_id)`,
  );
  for (const { company_id: companyId, was, became } of companies) {
    const [settings, later] = [was, became].map((text) => JSON.parse(text) as Partial<Settings>);
    const closed = openings
      .filter((name) => later?.[name] === false)
      .map((name) => [name, false] as const);
    const kept = {
      ...Object.fromEntries(closed),
      ...(later?.timeZone && { timeZone: later.timeZone }),
    };
    await merge.database.installation
      .updateTable('companies')
      .set({ settings: JSON.stringify({ ...settings, ...kept }) })
      .where('companyId', '=', companyId)
      .execute();
  }
}
