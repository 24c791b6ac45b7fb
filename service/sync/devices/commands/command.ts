import { randomUUID } from 'node:crypto';
import { refusal } from '#contract/platform/core';
import {
  commandMinutes,
  commandTypes,
  type CommandName,
  type DeviceCommand,
} from '#contract/sync/devices';
import {
  days,
  dropOlder,
  eachInSteps,
  inSteps,
  isoTime,
  minutes,
  type AuditEntry,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import type { DeviceRow } from '../device.ts';

interface CommandsTable {
  id: string;
  deviceId: string;
  /** Counts up for each device, since Lock and then Unlock is not the same as the reverse. */
  number: number;
  name: CommandName;
  state: DeviceCommand['state'];
  sentBy: string;
  sentAt: number;
  /** Until it is delivered, the end of its wait. After that, when its report is due. */
  expiresAt: number;
  result: string | null;
  outputSize: number | null;
  sealedOutput: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    deviceCommands: CommandsTable;
  }
}

export type CommandRow = Omit<CommandsTable, 'sealedOutput'> & { deviceName: string };

const keptFor = days(30);

export const commands = ({ db }: ReadContext) =>
  db
    .selectFrom('deviceCommands')
    .innerJoin('devices', 'devices.id', 'deviceCommands.deviceId')
    .select(['deviceCommands.id', 'deviceCommands.name', 'devices.name as deviceName'])
    .select([
      'deviceId',
      'number',
      'state',
      'sentBy',
      'sentAt',
      'expiresAt',
      'result',
      'outputSize',
    ]);

export const waitingCommands = (context: ReadContext, deviceId: string) =>
  commands(context)
    .where('deviceId', '=', deviceId)
    .where('state', '=', 'queued')
    .where('expiresAt', '>', context.now)
    .orderBy('number');

export const recordOf = ({ id, name, deviceId, deviceName }: CommandRow) =>
  ({
    subject: { id: deviceId, name: deviceName },
    detail: { command: name, commandId: id },
  }) satisfies AuditEntry;

export async function findCommand(context: ReadContext, id: string): Promise<CommandRow> {
  const command = await commands(context).where('deviceCommands.id', '=', id).executeTakeFirst();
  if (!command) throw refusal('commandNotFound');
  context.concerns(recordOf(command).subject);
  return command;
}

export async function updateCommand(
  { db }: WriteContext,
  { id }: CommandRow,
  columns: Partial<CommandsTable>,
): Promise<void> {
  await db.updateTable('deviceCommands').set(columns).where('id', '=', id).execute();
}

export function stateOf({ state, expiresAt }: CommandRow, now: number): DeviceCommand['state'] {
  if (expiresAt > now) return state;
  return state === 'queued' ? 'expired' : state === 'delivered' ? 'unanswered' : state;
}

export const presentCommand = (command: CommandRow, now: number): DeviceCommand => ({
  ...command,
  commandId: command.id,
  commandType: commandTypes[command.name],
  state: stateOf(command, now),
  sentAt: isoTime(command.sentAt),
  expiresAt: isoTime(command.expiresAt),
});

export async function cancelCommand(context: WriteContext, command: CommandRow): Promise<void> {
  await updateCommand(context, command, { state: 'cancelled' });
  context.audit({ event: 'commandCancelled', ...recordOf(command) });
}

export async function cancelWaitingCommands(
  context: WriteContext,
  { id }: DeviceRow,
): Promise<void> {
  for (const command of await waitingCommands(context, id).execute())
    await cancelCommand(context, command);
}

/** It takes the place of a command of its name that still waits, so a queue holds eight at most. */
export async function queueCommand(
  context: WriteContext,
  device: DeviceRow,
  name: CommandName,
): Promise<CommandRow> {
  const { db, actor, now } = context;
  for (const waiting of await waitingCommands(context, device.id).execute())
    if (waiting.name === name) await cancelCommand(context, waiting);
  const last = await commands(context)
    .where('deviceId', '=', device.id)
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  const row = {
    ...{ id: randomUUID(), deviceId: device.id, number: (last?.number ?? 0) + 1, name },
    ...{ state: 'queued' as const, result: null, outputSize: null, sentBy: actor.name },
    ...{ sentAt: now, expiresAt: now + minutes(commandMinutes[name]) },
  };
  await db.insertInto('deviceCommands').values(row).execute();
  const command = { ...row, deviceName: device.name };
  context.audit({ event: 'commandQueued', ...recordOf(command) });
  return command;
}

/** A command stops counting by the clock alone. This puts that in the log. */
export const settleOldCommands: ScheduledTask = inSteps(async (run) => {
  const overdue = (context: ReadContext) =>
    commands(context)
      .where('state', 'in', ['queued', 'delivered'])
      .where('expiresAt', '<=', context.now);
  await eachInSteps(run.step, await overdue(run.read()).execute(), async (context, { id }) => {
    const command = await overdue(context).where('deviceCommands.id', '=', id).executeTakeFirst();
    if (!command) return;
    const [state, { subject, detail }] = [stateOf(command, context.now), recordOf(command)];
    await updateCommand(context, command, { state });
    context.audit({ event: 'commandExpired', subject, detail: { ...detail, status: state } });
  });
  await dropOlder(run, 'deviceCommands', 'sentAt', keptFor);
});
