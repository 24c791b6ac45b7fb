import { randomUUID } from 'node:crypto';
import type { SecurityAlert } from '../../contract/security/index.ts';
import {
  countOf,
  isoTime,
  type Reaction,
  type ReadContext,
  type WriteContext,
} from '../core/index.ts';
import { findUser, userPresenter, type UserHook, type UserRow } from '../users/index.ts';

export interface AlertRow {
  id: string;
  kind: SecurityAlert['kind'];
  userId: string;
  askedBy: string | null;
  address: string;
  raisedAt: number;
  resolvedAt: number | null;
  resolvedBy: string | null;
  note: string | null;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    securityAlerts: AlertRow;
  }
}

export const alertsThatAre = ({ db }: ReadContext, state: 'open' | 'resolved') =>
  db.selectFrom('securityAlerts').where('resolvedAt', state === 'open' ? 'is' : 'is not', null);

export function countOpenAlerts(context: ReadContext): Promise<number> {
  return countOf(alertsThatAre(context, 'open'));
}

export async function raiseAlert(
  { db, now }: WriteContext,
  user: UserRow,
  alert: Pick<AlertRow, 'kind' | 'askedBy' | 'address'>,
): Promise<void> {
  await db
    .insertInto('securityAlerts')
    .values({ ...alert, id: randomUUID(), userId: user.id, raisedAt: now })
    .execute();
}

export async function presentAlerts(
  context: ReadContext,
  rows: AlertRow[],
): Promise<SecurityAlert[]> {
  const present = await userPresenter(context);
  const alerts: SecurityAlert[] = [];
  for (const { resolvedAt, resolvedBy, note, ...row } of rows) {
    alerts.push({
      ...row,
      alertId: row.id,
      user: present(await findUser(context, row.userId)),
      raisedAt: isoTime(row.raisedAt),
      resolution:
        resolvedAt === null ? null : { at: isoTime(resolvedAt), by: resolvedBy ?? '', note },
    });
  }
  return alerts;
}

/** Wherever the unlocking is done, the request for it is answered. */
export const closeUnlockRequests: Reaction = async ({ db, now, actor }, { subject }) => {
  await db
    .updateTable('securityAlerts')
    .set({ resolvedAt: now, resolvedBy: actor.name })
    .where('userId', '=', subject?.id ?? '')
    .where('kind', '=', 'unlockRequest')
    .where('resolvedAt', 'is', null)
    .execute();
};

export const forgetAlertsAbout: UserHook = async ({ db }, user) => {
  await db.deleteFrom('securityAlerts').where('userId', '=', user.id).execute();
};
