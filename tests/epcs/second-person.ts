// The steps that let a waiting change count.
import { approvals, epcs } from '#contract/epcs';
import { idOf } from './rig.ts';

export const waiting = async (site, kind) =>
  (await site.call(approvals.queue)).changes.filter((change) => change.kind === kind);

export async function approveChange(site, kind, person, by) {
  const { version } = (await waiting(site, kind)).find(
    (one) => one.uniqueUserId === person.uniqueUserId,
  );
  return by.call(approvals.approveChange, {
    kind,
    ...idOf(person),
    version,
    answers: by.answers(),
  });
}

export async function vouch(person, answer) {
  const { rows } = await person.call(epcs.ownNewFactors);
  return person.call(epcs.vouchOwn, { ...answer, shown: rows.map(({ deviceId }) => deviceId) });
}
