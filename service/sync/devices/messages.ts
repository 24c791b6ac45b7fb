import { refusal } from '#contract/platform/core';
import { stationMessageHours, stationMessages, type StationMessage } from '#contract/sync/devices';
import {
  days,
  dropOlder,
  handle,
  hours,
  insertMany,
  inSteps,
  isoTime,
  orderedId,
  type Handler,
  type ReadContext,
  type ScheduledTask,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import {
  callingDevice,
  findDevice,
  reachableDevices,
  refuseIfUnreachable,
  subjectOfDevice,
  type DeviceRow,
} from './device.ts';
import { findWorkstationGroup } from './groups.ts';

interface MessageRow {
  id: string;
  deviceId: string;
  fromDeviceId: string | null;
  sender: string;
  /** People may name a patient in one, so the text is encrypted and stays out of the log. */
  sealedText: string;
  sentAt: number;
  readBy: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    stationMessages: MessageRow;
  }
}

const mostShown = 20;
const keptFor = days(30);

const newestFirst = ({ db }: ReadContext) =>
  db
    .selectFrom('stationMessages')
    .innerJoin('devices as target', 'target.id', 'stationMessages.deviceId')
    .leftJoin('devices as origin', 'origin.id', 'stationMessages.fromDeviceId')
    .selectAll('stationMessages')
    .select(['target.name as to', 'origin.name as from'])
    .orderBy('sentAt', 'desc')
    .limit(mostShown);

const presenter =
  ({ keyring }: ReadContext) =>
  (row: MessageRow & Pick<StationMessage, 'to' | 'from'>): StationMessage => ({
    ...row,
    stationMessageId: row.id,
    text: keyring.open(row.sealedText, row.id),
    sentAt: isoTime(row.sentAt),
  });

const unreadAt = (context: ReadContext, deviceId: string) =>
  newestFirst(context)
    .where('deviceId', '=', deviceId)
    .where('readBy', 'is', null)
    .where('sentAt', '>', context.now - hours(stationMessageHours));

export async function messagesWaitingAt(
  context: ReadContext,
  device: DeviceRow,
): Promise<StationMessage[]> {
  return (await unreadAt(context, device.id).execute()).map(presenter(context)).reverse();
}

async function send(
  context: WriteContext,
  { subject, targets }: { subject: Subject; targets: DeviceRow[] },
  text: string,
): Promise<void> {
  const { keyring, actor, now } = context;
  const from = await callingDevice(context, reachableDevices);
  const rows = targets.map((target) => {
    const id = orderedId(now);
    return {
      ...{ id, deviceId: target.id, fromDeviceId: from?.id ?? null, sender: actor.name },
      ...{ sealedText: keyring.seal(text, id), sentAt: now, readBy: null },
    };
  });
  await insertMany(context, 'stationMessages', rows);
  context.audit({ event: 'stationMessageSent', subject, detail: { workstations: rows.length } });
}

async function oneStation(context: ReadContext, deviceId: string) {
  const device = await findDevice(context, deviceId);
  await refuseIfUnreachable(context, device);
  return { subject: subjectOfDevice(device), targets: [device] };
}

async function stationsOfGroup(context: ReadContext, groupId: string) {
  const subject = await findWorkstationGroup(context, groupId);
  const targets = await reachableDevices(context)
    .where('workstationGroupId', '=', groupId)
    .execute();
  if (targets.length === 0) throw refusal('nobodyToMessage', { name: subject.name });
  return { subject, targets };
}

export const messageHandlers: Handler[] = [
  handle(stationMessages.send, async ({ deviceId, workstationGroupId = '', text }, context) => {
    const to = await (deviceId
      ? oneStation(context, deviceId)
      : stationsOfGroup(context, workstationGroupId));
    await send(context, to, text);
    return { sent: to.targets.length };
  }),

  handle(stationMessages.list, async ({ deviceId }, context) => {
    const { id } = await findDevice(context, deviceId);
    const rows = await newestFirst(context)
      .where((row) => row('deviceId', '=', id).or('fromDeviceId', '=', id))
      .execute();
    return { rows: rows.map(presenter(context)) };
  }),

  handle(stationMessages.answer, async ({ stationMessageId: id, text }, context) => {
    const here = await callingDevice(context, reachableDevices);
    const unread = unreadAt(context, here?.id ?? '').where('stationMessages.id', '=', id);
    const received = await unread.executeTakeFirst();
    if (!here || !received) throw refusal('stationMessageNotFound');
    const readBy = context.actor.name;
    await context.db.updateTable('stationMessages').set({ readBy }).where('id', '=', id).execute();
    context.audit({ subject: subjectOfDevice(here), detail: { from: received.sender } });
    if (text) await send(context, await oneStation(context, received.fromDeviceId ?? ''), text);
  }),
];

export const dropOldStationMessages: ScheduledTask = inSteps((run) =>
  dropOlder(run, 'stationMessages', 'sentAt', keptFor),
);
