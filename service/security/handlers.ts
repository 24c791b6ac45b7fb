import { refusal } from '../../contract/core/index.ts';
import { security } from '../../contract/security/index.ts';
import { countOf, handle, handleOpen, type Handler, type ReadContext } from '../core/index.ts';
import { shortExportable } from '../exports/index.ts';
import { placeOf } from '../factors/index.ts';
import { askOnBehalfOf } from '../sessions/index.ts';
import { findUser, isLocked, refuseIfOwnAccount, subjectOf } from '../users/index.ts';
import { alertsThatAre, presentAlerts, raiseAlert } from './alerts.ts';

const newestFirst = (context: ReadContext, state: 'open' | 'resolved') =>
  alertsThatAre(context, state).selectAll().orderBy('raisedAt', 'desc').orderBy('id');

export const securityHandlers: Handler[] = [
  handle(security.list, async ({ state, page, pageSize }, context) => {
    const rows = await newestFirst(context, state)
      .limit(pageSize)
      .offset((page - 1) * pageSize)
      .execute();
    return {
      rows: await presentAlerts(context, rows),
      total: await countOf(alertsThatAre(context, state)),
    };
  }),

  handle(security.resolve, async ({ alertId, note }, context) => {
    const alert = await alertsThatAre(context, 'open')
      .selectAll()
      .where('id', '=', alertId)
      .executeTakeFirst();
    if (!alert) throw refusal('alertNotFound');
    const user = await findUser(context, alert.userId);
    context.concerns(subjectOf(user));
    // Or whoever has taken the account over could clear away the report of it.
    refuseIfOwnAccount(context, user);
    await context.db
      .updateTable('securityAlerts')
      .set({ resolvedAt: context.now, resolvedBy: context.actor.name, note })
      .where('id', '=', alertId)
      .execute();
    context.audit({ subject: subjectOf(user), detail: { because: note } });
    return {};
  }),

  handleOpen(security.requestUnlock, (input, call) =>
    askOnBehalfOf(call, input, 'unlockRequested', async (context, user) => {
      if (!isLocked(user, context.now)) throw refusal('notLocked');
      const asked = alertsThatAre(context, 'open')
        .where('userId', '=', user.id)
        .where('kind', '=', 'unlockRequest');
      if ((await countOf(asked)) > 0) throw refusal('askedAlready');
      const { address } = placeOf(context.request);
      await raiseAlert(context, user, { kind: 'unlockRequest', askedBy: null, address });
      context.audit({ subject: subjectOf(user) });
    }),
  ),
];

export const alertExport = shortExportable(
  security.list,
  'security-alerts',
  async (context, { state }) => presentAlerts(context, await newestFirst(context, state).execute()),
  {
    Raised: (alert) => alert.raisedAt,
    Kind: (alert) => alert.kind,
    'User name': (alert) => alert.user.userName,
    Name: (alert) => alert.user.fullName,
    'Asked by': (alert) => alert.askedBy,
    Address: (alert) => alert.address,
    Resolved: (alert) => alert.resolution?.at ?? null,
    'Resolved by': (alert) => alert.resolution?.by ?? null,
    Note: (alert) => alert.resolution?.note ?? null,
  },
);
