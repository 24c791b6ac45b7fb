import { alerts } from '#contract/sign-in/alerts';
import { storeAlert } from '#service/sign-in/alerts';

export const whoMayCall = {
  'needs no credential': 'security.requestUnlock',
  '1 2 4 5 6 10': 'security.list',
  '1 2 4 5 10': 'security.resolve',
};

export async function furnish({ call, caller }, { uniqueUserId, rig }) {
  await rig.runtime.transact(caller, undefined, (context) =>
    storeAlert(context, { kind: 'fraud', user: { id: uniqueUserId } }),
  );
  const [{ alertId }] = (await call(alerts.list)).rows;
  return { ids: { alertId }, values: { note: 'Seen' } };
}
