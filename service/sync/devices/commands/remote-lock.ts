import { signedByPhone } from '#contract/methods/phones';
import { refusal, type OutputOf } from '#contract/platform/core';
import { agent } from '#contract/sync/devices';
import { asPhonesPerson, refuseIfClockWrong, signingPhone } from '#service/methods/phones';
import { spendNonce } from '#service/people/stations';
import { signedInUser, subjectOf } from '#service/people/users';
import { handleOpen, type Handler, type WriteContext } from '#service/platform/core';
import { endSessionsAt } from '#service/sign-in/sessions';
import { stationDevices } from '../device.ts';
import { isOnline } from '../list.ts';
import { queueCommand } from './command.ts';

async function lockOwnConsoles(
  context: WriteContext,
): Promise<OutputOf<typeof agent.lockFromPhone>> {
  const { db, now } = context;
  const user = await signedInUser(context);
  const theirKeys = db
    .selectFrom('sessions')
    .select('stationKey')
    .where('userId', '=', user.id)
    .where('expiresAt', '>', now);
  const devices = await stationDevices(context).where('publicKey', 'in', theirKeys).execute();

  const outcome = { locking: [] as string[], signedOut: [] as string[] };
  for (const device of devices) {
    const willObey =
      device.stationStatus === 'approved' && device.isActive && isOnline(device, now);
    outcome[willObey ? 'locking' : 'signedOut'].push(device.name);
    if (willObey) await queueCommand(context, device, 'Lock');
    else await endSessionsAt(context, { stationKey: device.publicKey, userId: user.id });
  }
  context.audit({
    subject: subjectOf(user),
    detail: {
      locking: outcome.locking.join(', ') || undefined,
      signedOutOf: outcome.signedOut.join(', ') || undefined,
    },
  });
  return outcome;
}

export const remoteLockHandler: Handler = handleOpen(agent.lockFromPhone, async (input, call) => {
  const { phoneId, time } = input;
  const signed = await signingPhone(call, input, signedByPhone.lock(phoneId, time));
  if (signed.phone.enrolledAt === null) throw refusal('phoneRemoved');
  return call.runtime.write(
    await asPhonesPerson(call, signed),
    'remoteLockAsked',
    async (context) => {
      refuseIfClockWrong(context, time);
      if (!(await spendNonce(context, `${phoneId} ${time}`, time))) throw refusal('remoteLockUsed');
      return lockOwnConsoles(context);
    },
  );
});
