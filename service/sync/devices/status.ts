import type { CallerVerification } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import type { PhoneRemover } from '#service/methods/phones';
import { setStationStatus, findStation } from '#service/people/stations';
import { demand, type WriteContext } from '#service/platform/core';
import { endSessionsAt } from '#service/sign-in/sessions';
import { cancelWaitingCommands } from './commands/command.ts';
import { callingDevice, subjectOfDevice, updateDevice, type DeviceRow } from './device.ts';
import { userIdsOf } from './save.ts';

/** Says how many sessions that ended. */
async function cutOff(
  context: WriteContext,
  device: DeviceRow,
  stationId: string,
): Promise<number> {
  if ((await callingDevice(context))?.id === device.id) throw refusal('ownWorkstation');
  const station = await findStation(context, stationId);
  await setStationStatus(context, station, 'blocked');
  await cancelWaitingCommands(context, device);
  return endSessionsAt(context, { stationKey: station.publicKey });
}

export async function deactivate(
  context: WriteContext,
  device: DeviceRow,
  phone: { remove: PhoneRemover; verification: CallerVerification | undefined },
): Promise<DeviceRow> {
  if (!device.isActive) return device;
  const { stationId, phoneId } = device;
  // Listed, so that the record of a phone outlasts its enrolment.
  const isListed = phoneId ? 1 : undefined;
  const after = await updateDevice(context, device, { isActive: 0, phoneId: null, isListed });
  const sessions = stationId ? await cutOff(context, device, stationId) : undefined;
  if (phoneId) {
    demand(context, 'users.resetPassword');
    const [uniqueUserId = ''] = await userIdsOf(context, device);
    await phone.remove({ uniqueUserId, phoneId, verification: phone.verification }, context);
  }
  context.audit({ subject: subjectOfDevice(device), detail: { sessions } });
  return after;
}

/** Its station stays blocked until someone has compared its key, and a phone must be enrolled again. */
export async function activate(context: WriteContext, device: DeviceRow): Promise<DeviceRow> {
  const after = await updateDevice(context, device, { isActive: 1 });
  if (after !== device)
    context.audit({ event: 'deviceActivated', subject: subjectOfDevice(device) });
  return after;
}

export async function deleteDevice(context: WriteContext, device: DeviceRow): Promise<void> {
  const { db, audit } = context;
  const { name } = device;
  if (device.stationId) throw refusal('deviceIsStation', { name });
  if (device.phoneId) throw refusal('phoneStillEnrolled', { name });
  const isInDirectory = await db
    .selectFrom('workstations')
    .select('id')
    .where('id', '=', device.computerId ?? '')
    .where('isActive', '=', 1)
    .executeTakeFirst();
  if (isInDirectory || device.intuneId) throw refusal('deviceWouldReturn', { name });
  await db.deleteFrom('devices').where('id', '=', device.id).execute();
  audit({ subject: subjectOfDevice(device) });
}
