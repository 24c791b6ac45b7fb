import { webSettings, type ApplicationSettings } from '#contract/access/applications';
import type { OwnApplication } from '#contract/access/launcher';
import { findApplication, settingsIn, type ApplicationRow } from '#service/access/applications';
import type { ReadContext } from '#service/platform/core';

export interface OwnRow {
  id: string;
  userId: string;
  name: string;
  /** JSON. */
  settings: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    ownApplications: OwnRow;
  }
}

/** Something to open: an application of the company's, or one that the caller added. */
export interface Target {
  id: string;
  name: string;
  settings: ApplicationSettings;
  /** Null for the caller's own. */
  row: ApplicationRow | null;
}

export const callersOwn = ({ db, actor }: ReadContext) =>
  db.selectFrom('ownApplications').selectAll().where('userId', '=', actor.id);

export function presentOwn({ id, name, settings }: OwnRow): OwnApplication {
  return { applicationId: id, name, settings: webSettings.parse(JSON.parse(settings)) };
}

export const ownTarget = (own: OwnRow): Target => ({ ...presentOwn(own), id: own.id, row: null });

export function companyTarget(row: ApplicationRow): Target {
  return { id: row.id, name: row.name, settings: settingsIn(row), row };
}

export async function findTarget(context: ReadContext, id: string): Promise<Target> {
  const own = await callersOwn(context).where('id', '=', id).executeTakeFirst();
  return own ? ownTarget(own) : companyTarget(await findApplication(context, id));
}

export const detailOf = ({ id, name }: Pick<Target, 'id' | 'name'>) => ({
  application: name,
  applicationId: id,
});
