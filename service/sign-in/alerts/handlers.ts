import { refusal } from '#contract/platform/core';
import { alerts } from '#contract/sign-in/alerts';
import { findUser, isLocked, refuseIfOwnAccount, subjectOf } from '#service/people/users';
import {
  countOf,
  handle,
  handleOpen,
  rowsOnPage,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { placeOf } from '#service/sign-in/factors';
import { askOnBehalfOf, forgetFailuresFrom } from '#service/sign-in/flow';
import { alertsThatAre, isAlertOpen, presentAlerts, storeAlert } from './alerts.ts';

const newestFirst = (context: ReadContext, state: 'open' | 'resolved') =>
  alertsThatAre(context, state).selectAll().orderBy('raisedAt', 'desc').orderBy('id');

export const alertHandlers: Handler[] = [
  handle(alerts.list, async ({ state, page, pageSize }, context) => {
    const rows = await rowsOnPage(newestFirst(context, state), { page, pageSize });
    return {
      rows: await presentAlerts(context, rows),
      total: await countOf(alertsThatAre(context, state)),
    };
  }),

  handle(alerts.resolve, async ({ alertId, note }, context) => {
    const alert = await alertsThatAre(context, 'open')
      .selectAll()
      .where('id', '=', alertId)
      .executeTakeFirst();
    if (!alert) throw refusal('alertNotFound');
    const user = alert.userId === null ? undefined : await findUser(context, alert.userId);
    const subject = user ? subjectOf(user) : { id: alertId, name: alert.about ?? '' };
    context.concerns(subject);
    // Or whoever has taken the account over could clear away the report of it.
    if (user) refuseIfOwnAccount(context, user);
    await context.db
      .updateTable('alerts')
      .set({ resolvedAt: context.now, resolvedBy: context.actor.name, note })
      .where('id', '=', alertId)
      .execute();
    if (alert.kind === 'spraying') await forgetFailuresFrom(context, alert.about ?? '');
    context.audit({ subject, detail: { because: note } });
  }),

  handleOpen(alerts.requestUnlock, (input, call) =>
    askOnBehalfOf(call, input, 'unlockRequested', async (context, user) => {
      if (!isLocked(user, context.now)) throw refusal('notLocked');
      const alert = { kind: 'unlockRequest', user } as const;
      if (await isAlertOpen(context, alert)) throw refusal('askedAlready');
      await storeAlert(context, { ...alert, address: placeOf(context.request).address });
      context.audit({ subject: subjectOf(user) });
    }),
  ),
];

export const alertExport = shortExportable(
  alerts.list,
  'security-alerts',
  async (context, { state }) => presentAlerts(context, await newestFirst(context, state).execute()),
  {
    Raised: (alert) => alert.raisedAt,
    Kind: (alert) => alert.kind,
    'User name': (alert) => alert.user?.userName ?? null,
    Name: (alert) => alert.user?.fullName ?? null,
    'Asked by': (alert) => alert.askedBy,
    Address: (alert) => alert.address,
    Resolved: (alert) => alert.resolution?.at ?? null,
    'Resolved by': (alert) => alert.resolution?.by ?? null,
    Note: (alert) => alert.resolution?.note ?? null,
    About: (alert) => alert.about,
  },
);
