import { randomUUID } from 'node:crypto';
import type { CompanyAlertKind, PersonAlertKind, SecurityAlert } from '#contract/sign-in/alerts';
import {
  findUser,
  isOneOf,
  subjectOf,
  userPresenter,
  type SelectionHook,
  type UserHook,
  type UserRow,
} from '#service/people/users';
import {
  countOf,
  forAllSubjects,
  isoTime,
  serviceActor,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

export interface AlertRow {
  id: string;
  kind: SecurityAlert['kind'];
  userId: string | null;
  about: string | null;
  askedBy: string | null;
  address: string;
  raisedAt: number;
  resolvedAt: number | null;
  resolvedBy: string | null;
  note: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    alerts: AlertRow;
  }
}

/** Two alerts are the same when their kind, their person and what they are about agree. */
export type Alert = Partial<Pick<AlertRow, 'askedBy' | 'address'>> &
  (
    | { kind: PersonAlertKind; user: UserRow; about?: string }
    | { kind: CompanyAlertKind; user?: never; about: string }
  );

export const alertsThatAre = ({ db }: ReadContext, state: 'open' | 'resolved') =>
  db.selectFrom('alerts').where('resolvedAt', state === 'open' ? 'is' : 'is not', null);

export function countOpenAlerts(context: ReadContext): Promise<number> {
  return countOf(alertsThatAre(context, 'open'));
}

function openAlertsLike(context: ReadContext, { kind, user, about }: Alert) {
  let alike = alertsThatAre(context, 'open').where('kind', '=', kind);
  if (user) alike = alike.where('userId', '=', user.id);
  return about ? alike.where('about', '=', about) : alike;
}

export async function isAlertOpen(context: ReadContext, alert: Alert): Promise<boolean> {
  return (await countOf(openAlertsLike(context, alert))) > 0;
}

/** For what a person reports, which has an audit record of its own. */
export async function storeAlert(
  { db, now }: WriteContext,
  { user, address = '', ...alert }: Alert,
): Promise<string> {
  const id = randomUUID();
  await db
    .insertInto('alerts')
    .values({ ...alert, id, address, userId: user?.id, raisedAt: now })
    .execute();
  return id;
}

/** For what Lanyard notices by itself. While the same alert is open, it adds nothing. */
export async function raiseAlert(context: WriteContext, alert: Alert): Promise<void> {
  if (await isAlertOpen(context, alert)) return;
  const id = await storeAlert(context, alert);
  context.audit({
    event: 'alertRaised',
    actor: serviceActor,
    subject: alert.user ? subjectOf(alert.user) : { id, name: alert.about },
    detail: { alert: alert.kind, about: alert.user && alert.about },
  });
}

/** For when its cause has gone. With no `about`, it closes all of that kind about the person. */
/** For alerts that are about people, whatever else they are about. */
export const closingAlerts =
  (...kinds: PersonAlertKind[]): SelectionHook =>
  (context, users) =>
    resolve(
      context,
      alertsThatAre(context, 'open').where('kind', 'in', kinds).where(isOneOf(context, users)),
    );

export const closeAlert = (context: WriteContext, alert: Alert): Promise<void> =>
  resolve(context, openAlertsLike(context, alert));

async function resolve(
  context: WriteContext,
  open: ReturnType<typeof alertsThatAre>,
): Promise<void> {
  await context.db
    .updateTable('alerts')
    .set({ resolvedAt: context.now, resolvedBy: context.actor.name })
    .where('id', 'in', open.select('id'))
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
      user: row.userId === null ? null : present(await findUser(context, row.userId)),
      raisedAt: isoTime(row.raisedAt),
      resolution:
        resolvedAt === null ? null : { at: isoTime(resolvedAt), by: resolvedBy ?? '', note },
    });
  }
  return alerts;
}

/** Wherever the unlocking is done, the request for it is answered. */
export const closeUnlockRequests = forAllSubjects(closingAlerts('unlockRequest', 'guessing'));

export const forgetAlertsAbout: UserHook = async ({ db }, user) => {
  await db.deleteFrom('alerts').where('userId', '=', user.id).execute();
};
