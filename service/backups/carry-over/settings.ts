import type { Settings } from '../../../contract/companies/index.ts';
import type { Merge } from './merge.ts';

/** Each of these lets someone in, so turning it off took something away. */
const openings = [
  'isUserPortalEnabled',
  'isEnableEnrollment',
  'isFaceEnabled',
  'isPalmEnabled',
  'isAllowDevice',
] as const satisfies (keyof Settings)[];

/** Other settings go back to the backup's. */
export async function keepClosedWhatWasClosed(merge: Merge): Promise<void> {
  const companies = await merge.run<Record<'company_id' | 'was' | 'became', string>>(
    `select company_id, companies.settings as was, later.settings as became
    from companies join ${merge.former('companies')} later using (company_id)`,
  );
  for (const { company_id: companyId, was, became } of companies) {
    const [settings, later] = [was, became].map((text) => JSON.parse(text) as Partial<Settings>);
    const closed = openings.filter((name) => later?.[name] === false).map((name) => [name, false]);
    if (closed.length > 0)
      await merge.database.installation
        .updateTable('companies')
        .set({ settings: JSON.stringify({ ...settings, ...Object.fromEntries(closed) }) })
        .where('companyId', '=', companyId)
        .execute();
  }
}
