import { refusal, type ParsedInputOf } from '#contract/platform/core';
import {
  deviceCommands,
  disruptiveCommands,
  nameOfCommand,
  type CommandName,
} from '#contract/sync/devices';
import { readTimeZone } from '#service/platform/companies';
import {
  countOf,
  dayIn,
  demand,
  handle,
  rowsOnPage,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { appendToFile, asStoredFile, createFile } from '#service/platform/jobs';
import { findDevice, refuseIfUnreachable } from '../device.ts';
import {
  cancelCommand,
  commands,
  findCommand,
  presentCommand,
  queueCommand,
  recordOf,
  stateOf,
} from './command.ts';

function matching(
  context: ReadContext,
  { deviceId, onlyWithOutput }: ParsedInputOf<typeof deviceCommands.list>,
) {
  let query = commands(context);
  if (deviceId) query = query.where('deviceId', '=', deviceId);
  if (onlyWithOutput) query = query.where('outputSize', 'is not', null);
  return query.orderBy('sentAt', 'desc').orderBy('number', 'desc').orderBy('deviceId');
}

export const commandExport = shortExportable(
  deviceCommands.list,
  'device-commands',
  async (context, filter) =>
    (await matching(context, filter).execute()).map((row) => presentCommand(row, context.now)),
  {
    Sent: (command) => command.sentAt,
    Workstation: (command) => command.deviceName,
    Command: (command) => nameOfCommand(command.commandType) ?? null,
    'Sent by': (command) => command.sentBy,
    State: (command) => command.state,
    Result: (command) => command.result,
  },
);

export const commandHandlers: Handler[] = [
  handle(deviceCommands.send, async ({ deviceId, commandType }, context) => {
    const device = await findDevice(context, deviceId);
    const name = nameOfCommand(commandType) as CommandName;
    if (disruptiveCommands.includes(name)) demand(context, 'devices.manage');
    await refuseIfUnreachable(context, device);
    return presentCommand(await queueCommand(context, device, name), context.now);
  }),

  handle(deviceCommands.list, async (filter, context) => {
    const query = matching(context, filter);
    const rows = await rowsOnPage(query, filter);
    return {
      rows: rows.map((row) => presentCommand(row, context.now)),
      total: await countOf(query.clearSelect().clearOrderBy()),
    };
  }),

  handle(deviceCommands.cancel, async ({ commandId }, context) => {
    const command = await findCommand(context, commandId);
    if (stateOf(command, context.now) !== 'queued') throw refusal('commandSettled');
    await cancelCommand(context, command);
  }),

  handle(deviceCommands.download, async ({ commandId }, context) => {
    const command = await findCommand(context, commandId);
    const { sealedOutput } = await context.db
      .selectFrom('deviceCommands')
      .select('sealedOutput')
      .where('id', '=', command.id)
      .executeTakeFirstOrThrow();
    if (!sealedOutput) throw refusal('commandFileNotFound');

    // A console names itself, and its name must not steer where a file goes.
    const host = command.deviceName.replace(/[^\p{L}\p{N}]+/gu, '-');
    const what = command.name === 'Services' ? 'services' : 'logs';
    const day = dayIn(await readTimeZone(context), command.sentAt);
    const file = await createFile(context, `${host}-${what}-${day}.txt`);
    await appendToFile(
      context,
      file.id,
      Buffer.from(context.keyring.open(sealedOutput, command.id)),
    );
    context.audit(recordOf(command));
    return asStoredFile(file);
  }),
];
