// A station's side of the commands. Its key's signature is its only credential.
import { refusal, type AuditEvent } from '#contract/platform/core';
import {
  agent,
  commandTypes,
  disruptiveCommands,
  type CommandReport,
} from '#contract/sync/devices';
import {
  describeStation,
  freshSigningKey,
  requireApprovedStation,
  signingKey,
} from '#service/people/stations';
import {
  anonymous,
  handleOpen,
  isoTime,
  minutes,
  type Caller,
  type Handler,
  type OpenCall,
  type WriteContext,
} from '#service/platform/core';
import { endSession } from '#service/sign-in/sessions';
import { reachableDevices, updateDevice, type DeviceRow } from '../device.ts';
import { seenEvery } from '../list.ts';
import { findCommand, recordOf, updateCommand, waitingCommands } from './command.ts';

const reportDueIn = minutes(10);

/**
 * People of several companies may sign in at one console. It obeys only the first of them, or any
 * company could take over a computer by signing in at it once.
 */
async function stationCalling({ runtime, request }: OpenCall) {
  const publicKey = freshSigningKey(request, runtime.clock());
  if (!publicKey) throw refusal('stationProofInvalid');
  const station = await runtime.installation
    .selectFrom('stations')
    .select(['companyId', 'id', 'name', 'publicKey'])
    .where('publicKey', '=', publicKey)
    .orderBy('registeredAt')
    .executeTakeFirst();
  if (!station) return undefined;
  const caller: Caller = {
    companyId: station.companyId,
    actor: { ...anonymous, name: station.name },
    request,
  };
  return { station, caller };
}

async function writeAsStation<Value>(
  call: OpenCall,
  event: AuditEvent,
  commit: (context: WriteContext, device: DeviceRow) => Promise<Value>,
): Promise<Value> {
  const calling = await stationCalling(call);
  if (!calling) throw refusal('stationNotApproved');
  const { caller } = calling;
  const station = await describeStation(call.runtime.read(caller), calling.station.publicKey);
  return call.runtime.write({ ...caller, station }, event, async (context) => {
    const { id } = await requireApprovedStation(context);
    const device = await reachableDevices(context).where('stationId', '=', id).executeTakeFirst();
    if (!device) throw refusal('stationNotApproved');
    return commit(context, device);
  });
}

/** A lock cannot hide the system's browser, so what was carried there from the console is ended. */
async function endSignOnsFrom(context: WriteContext): Promise<number> {
  const { db, request } = context;
  const here = db.selectFrom('sessions').select('id').where('stationKey', '=', signingKey(request));
  const opened = await db
    .selectFrom('sessions')
    .select('id')
    .where('parentId', 'in', here)
    .execute();
  for (const { id } of opened) await endSession(context, id);
  return opened.length;
}

async function takeReport(
  context: WriteContext,
  device: DeviceRow,
  { commandId, state, result, output, facts }: CommandReport,
): Promise<void> {
  const command = await findCommand(context, commandId);
  if (command.deviceId !== device.id) throw refusal('commandNotFound');
  // These are reported before they are tried, so the failure of one comes as a second report.
  const isCorrection =
    disruptiveCommands.includes(command.name) && command.state === 'done' && state === 'failed';
  if (!['delivered', 'unanswered'].includes(command.state) && !isCorrection)
    throw refusal('commandSettled');

  const kept = output && {
    sealedOutput: context.keyring.seal(output, command.id),
    outputSize: Buffer.byteLength(output),
  };
  await updateCommand(context, command, { state, result, ...kept });
  if (facts) {
    const reportedAt = isoTime(context.now);
    await updateDevice(context, device, {
      facts: JSON.stringify({ ...facts, reportedAt }),
      system: device.system ?? facts.system,
    });
  }
  const { subject, detail } = recordOf(command);
  const signOns = command.name === 'Lock' ? await endSignOnsFrom(context) : 0;
  context.audit({
    subject,
    detail: { ...detail, status: state, result, signOns: signOns || undefined },
  });
}

export const agentHandlers: Handler[] = [
  // Every station asks every few seconds, so this takes no write lock and spends no nonce.
  handleOpen(agent.checkIn, async (_, call) => {
    const calling = await stationCalling(call);
    if (!calling) return { hasCommands: false };
    const context = call.runtime.read(calling.caller);
    const { db, now } = context;
    const device = await db
      .selectFrom('devices')
      .select(['id', 'lastSeenAt'])
      .where('stationId', '=', calling.station.id)
      .executeTakeFirst();
    if (!device) return { hasCommands: false };
    if (Math.abs(now - (device.lastSeenAt ?? 0)) >= seenEvery)
      await db
        .updateTable('devices')
        .set({ lastSeenAt: now })
        .where('id', '=', device.id)
        .execute();
    const hasCommands =
      !!(await waitingCommands(context, device.id).executeTakeFirst()) &&
      !!(await reachableDevices(context).where('devices.id', '=', device.id).executeTakeFirst());
    return { hasCommands };
  }),

  handleOpen(agent.fetch, (_, call) =>
    writeAsStation(call, 'commandDelivered', async (context, device) => {
      const waiting = await waitingCommands(context, device.id).execute();
      for (const command of waiting) {
        const expiresAt = context.now + reportDueIn;
        await updateCommand(context, command, { state: 'delivered', expiresAt });
        context.audit(recordOf(command));
      }
      return {
        rows: waiting.map(({ id, name }) => ({ commandId: id, commandType: commandTypes[name] })),
      };
    }),
  ),

  handleOpen(agent.report, (report, call) =>
    writeAsStation(call, 'commandReported', (context, device) =>
      takeReport(context, device, report),
    ),
  ),
];
