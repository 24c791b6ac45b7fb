import {
  applicationSettings,
  type Application,
  type ApplicationKind,
  type ApplicationSettings,
  type SettingsOf,
} from '#contract/access/applications';
import { refusal } from '#contract/platform/core';
import {
  firstRow,
  hashToken,
  lookup,
  type ReadContext,
  type Subject,
} from '#service/platform/core';

export interface ApplicationRow extends Pick<
  Application,
  'kind' | 'status' | 'description' | 'categoryId' | 'iconDigest'
> {
  id: string;
  name: string;
  nameKey: string;
  isForEveryone: number;
  /** JSON. Read it with `settingsIn`. */
  settings: string;
  /** Unique in the installation, so that it finds the company too. */
  applicationKey: string;
  secretHash: string;
  secretEnding: string;
  secretSetAt: number;
  createdAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    applications: ApplicationRow;
    applicationIcons: { applicationId: string; icon: string };
  }
}

export const subjectOfApplication = ({ id, name }: ApplicationRow): Subject => ({ id, name });

export const isSecretOf = ({ secretHash }: ApplicationRow, secret: string): boolean =>
  hashToken(secret) === secretHash;

/** Parsing gives a setting that a later release has added its default. */
export function settingsIn({ kind, settings }: ApplicationRow): ApplicationSettings {
  return applicationSettings.parse({ ...(JSON.parse(settings) as object), kind });
}

export function settingsOfKind<Kind extends ApplicationKind>(
  row: ApplicationRow,
  kind: Kind,
): SettingsOf<Kind> {
  if (row.kind !== kind) throw refusal('applicationOfOtherKind', { application: row.name });
  return settingsIn(row) as SettingsOf<Kind>;
}

export const applicationWithId = lookup(
  (db, id) => db.selectFrom('applications').selectAll().where('id', '=', id),
  firstRow,
);

export async function findApplication(context: ReadContext, id: string): Promise<ApplicationRow> {
  const application = await applicationWithId(context, id);
  if (!application) throw refusal('applicationNotFound');
  return application;
}
