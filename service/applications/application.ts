import { randomBytes, randomUUID } from 'node:crypto';
import type { Application, applications } from '../../contract/applications/index.ts';
import { refusal, type ParsedInputOf } from '../../contract/core/index.ts';
import {
  changesBetween,
  hashToken,
  newToken,
  type DetailValue,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '../core/index.ts';
import { caselessKey } from '../users/index.ts';

export interface ApplicationRow extends Pick<Application, 'kind' | 'status' | 'description'> {
  id: string;
  name: string;
  nameKey: string;
  isForEveryone: number;
  /** Unique in the installation, so that it finds the company too. */
  applicationKey: string;
  secretHash: string;
  secretEnding: string;
  secretSetAt: number;
  createdAt: number;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    applications: ApplicationRow;
  }
}

export const subjectOfApplication = ({ id, name }: ApplicationRow): Subject => ({ id, name });

export async function findApplication({ db }: ReadContext, id: string): Promise<ApplicationRow> {
  const query = db.selectFrom('applications').selectAll().where('id', '=', id);
  return query.executeTakeFirstOrThrow(() => refusal('applicationNotFound'));
}

async function refuseIfNameTaken({ db }: ReadContext, row: ApplicationRow): Promise<void> {
  const rival = await db
    .selectFrom('applications')
    .select('name')
    .where('nameKey', '=', row.nameKey)
    .where('id', '!=', row.id)
    .executeTakeFirst();
  if (rival) throw refusal('nameTaken', { name: rival.name }, 'name');
}

function audited(row: ApplicationRow): Record<string, DetailValue> {
  const { name, description, status } = row;
  return { name, description, status, openToEveryone: row.isForEveryone === 1 };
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

export async function addApplication(
  context: WriteContext,
  { name, description = null, kind, isForEveryone = false }: ParsedInputOf<typeof applications.add>,
): Promise<{ row: ApplicationRow; secret: string }> {
  const { secret, stored } = newSecret(context.now);
  const row: ApplicationRow = {
    id: randomUUID(),
    kind,
    status: 'active',
    name,
    nameKey: caselessKey(name),
    description,
    isForEveryone: Number(isForEveryone),
    applicationKey: `lyd_app_${randomBytes(12).toString('hex')}`,
    ...stored,
    createdAt: context.now,
  };
  await refuseIfNameTaken(context, row);
  await context.db.insertInto('applications').values(row).execute();
  const changes = changesBetween({ description: null }, audited(row));
  context.audit({ subject: subjectOfApplication(row), changes });
  return { row, secret };
}

export async function changeApplication(
  context: WriteContext,
  input: ParsedInputOf<typeof applications.edit> & { status?: Application['status'] },
): Promise<ApplicationRow> {
  const before = await findApplication(context, input.applicationId);
  context.concerns(subjectOfApplication(before));
  const { name = before.name, description = before.description, status = before.status } = input;
  const isForEveryone = Number(input.isForEveryone ?? before.isForEveryone);
  const edited = { name, nameKey: caselessKey(name), description, status, isForEveryone };
  const after = { ...before, ...edited };
  const changes = changesBetween(audited(before), audited(after));
  if (Object.keys(changes).length === 0) return before;

  await refuseIfNameTaken(context, after);
  await context.db.updateTable('applications').set(edited).where('id', '=', before.id).execute();
  context.audit({ subject: subjectOfApplication(after), changes });
  return after;
}

export async function resetSecret(context: WriteContext, row: ApplicationRow): Promise<string> {
  const { secret, stored } = newSecret(context.now);
  await context.db.updateTable('applications').set(stored).where('id', '=', row.id).execute();
  context.audit({ subject: subjectOfApplication(row) });
  return secret;
}
