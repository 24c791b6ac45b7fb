import { randomBytes, randomUUID } from 'node:crypto';
import type { Application, applications } from '#contract/access/applications';
import { refusal, type ParsedInputOf } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import { checkedImage } from '#service/platform/branding';
import {
  changesBetween,
  hashToken,
  newToken,
  type DetailValue,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { demandFeature } from '#service/platform/plans';
import {
  findApplication,
  settingsIn,
  subjectOfApplication,
  type ApplicationRow,
} from './application.ts';
import { findCategory } from './categories.ts';

type Change = Omit<ParsedInputOf<typeof applications.edit>, 'applicationId'> & {
  status?: Application['status'];
};

/** No address is longer. Past it, as for a certificate, the log has the start and a digest. */
const longestLogged = 2000;

async function refuseIfNameTaken({ db }: ReadContext, row: ApplicationRow): Promise<void> {
  const rival = await db
    .selectFrom('applications')
    .select('name')
    .where('nameKey', '=', row.nameKey)
    .where('id', '!=', row.id)
    .executeTakeFirst();
  if (rival) throw refusal('nameTaken', { name: rival.name }, 'name');
}

function logged(setting: unknown): DetailValue {
  if (typeof setting === 'boolean' || typeof setting === 'number' || setting === null)
    return setting;
  // A list stays whole, or an address could be added to it unseen.
  if (typeof setting !== 'string') return JSON.stringify(setting);
  if (setting.length <= longestLogged) return setting;
  return `${setting.slice(0, longestLogged)}… (${hashToken(setting).slice(0, 8)})`;
}

async function audited(
  context: ReadContext,
  row: ApplicationRow,
): Promise<Record<string, DetailValue>> {
  const { name, description, status, categoryId, iconDigest } = row;
  const settings = Object.entries(settingsIn(row)).map(([key, value]) => [key, logged(value)]);
  return {
    name,
    description,
    status,
    openToEveryone: row.isForEveryone === 1,
    category: categoryId && (await findCategory(context, categoryId)).name,
    icon: iconDigest && `picture ${iconDigest}`,
    ...(Object.fromEntries(settings) as Record<string, DetailValue>),
  };
}

function newSecret(now: number) {
  const secret = newToken('lyd_as_');
  const stored = {
    secretHash: hashToken(secret),
    secretEnding: secret.slice(-4),
    secretSetAt: now,
  };
  return { secret, stored };
}

function changed(before: ApplicationRow, change: Change): ApplicationRow {
  const { name = before.name, description = before.description, status = before.status } = change;
  const { categoryId = before.categoryId, icon, settings } = change;
  if (settings && settings.kind !== before.kind) throw refusal('applicationKindFixed');
  return {
    ...before,
    ...{ name, nameKey: caselessKey(name), description, status, categoryId },
    isForEveryone: Number(change.isForEveryone ?? before.isForEveryone),
    settings: settings ? JSON.stringify(settings) : before.settings,
    ...(icon !== undefined && { iconDigest: icon ? hashToken(icon).slice(0, 8) : null }),
  };
}

async function storeIcon({ db }: WriteContext, applicationId: string, { icon }: Change) {
  if (icon === undefined) return;
  await db.deleteFrom('applicationIcons').where('applicationId', '=', applicationId).execute();
  if (!icon) return;
  const row = { applicationId, icon: checkedImage('icon', icon) };
  await db.insertInto('applicationIcons').values(row).execute();
}

const singleSignOnKinds: ApplicationRow['kind'][] = ['oidc', 'saml', 'ldap'];

export async function addApplication(
  context: WriteContext,
  input: ParsedInputOf<typeof applications.add>,
): Promise<{ row: ApplicationRow; secret: string }> {
  if (singleSignOnKinds.includes(input.settings.kind)) await demandFeature(context, 'sso');
  const { secret, stored } = newSecret(context.now);
  const blank: ApplicationRow = {
    id: randomUUID(),
    kind: input.settings.kind,
    status: 'active',
    ...{ name: '', nameKey: '', description: null, categoryId: null, iconDigest: null },
    isForEveryone: 0,
    settings: '{}',
    applicationKey: `lyd_app_${randomBytes(12).toString('hex')}`,
    ...stored,
    createdAt: context.now,
  };
  const row = changed(blank, input);
  const unset = { description: null, category: null, icon: null };
  const changes = changesBetween(unset, await audited(context, row));
  await refuseIfNameTaken(context, row);
  await context.db.insertInto('applications').values(row).execute();
  await storeIcon(context, row.id, input);
  context.audit({ subject: subjectOfApplication(row), changes });
  return { row, secret };
}

export async function changeApplication(
  context: WriteContext,
  { applicationId, ...change }: Change & { applicationId: string },
): Promise<ApplicationRow> {
  const before = await findApplication(context, applicationId);
  context.concerns(subjectOfApplication(before));
  const after = changed(before, change);
  const changes = changesBetween(await audited(context, before), await audited(context, after));
  if (Object.keys(changes).length === 0) return before;

  await refuseIfNameTaken(context, after);
  await context.db.updateTable('applications').set(after).where('id', '=', before.id).execute();
  await storeIcon(context, after.id, change);
  context.audit({ subject: subjectOfApplication(after), changes });
  return after;
}

export async function resetSecret(context: WriteContext, row: ApplicationRow): Promise<string> {
  const { secret, stored } = newSecret(context.now);
  await context.db.updateTable('applications').set(stored).where('id', '=', row.id).execute();
  context.audit({ subject: subjectOfApplication(row) });
  return secret;
}
