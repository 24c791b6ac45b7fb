// What a company is shown of its latest restore.
import { backups, type Carried } from '#contract/hosting/backups';
import { readCompany } from '#service/platform/companies';
import { handle, isoTime, type Handler } from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `carriedOver` is JSON. */
    lastRestores: { restoredAt: number; backupOf: number; carriedOver: string };
  }
}

export const reviewHandlers: Handler[] = [
  handle(backups.lastRestore, async (_, context) => {
    const row = await context.db.selectFrom('lastRestores').selectAll().executeTakeFirst();
    if (!row) return { restore: null };
    const { unreviewedSince } = await readCompany(context);
    return {
      restore: {
        restoredAt: isoTime(row.restoredAt),
        backupOf: isoTime(unreviewedSince ?? row.backupOf),
        carriedOver: JSON.parse(row.carriedOver) as Carried[],
        needsReview: unreviewedSince !== null,
      },
    };
  }),

  handle(backups.confirmReview, async (_, context) => {
    const { unreviewedSince } = await readCompany(context);
    if (unreviewedSince === null) return;
    await context.db.updateTable('companies').set({ unreviewedSince: null }).execute();
    context.audit({ detail: { backupOf: isoTime(unreviewedSince) } });
  }),
];
