import { randomUUID } from 'node:crypto';
import { biometrics } from '#contract/methods/biometrics';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { withoutSpaces } from '#contract/sign-in/factors';
import { describeStation, signingKey, type StationRow } from '#service/people/stations';
import { findManagedUser, subjectOf } from '#service/people/users';
import {
  anonymous,
  handle,
  handleOpen,
  hashToken,
  isoTime,
  type Caller,
  type Handler,
  type OpenCall,
  type ReadContext,
} from '#service/platform/core';
import { placeOf, secretOf } from '#service/sign-in/factors';
import { countFailureFrom, refuseIfAddressSpent } from '#service/sign-in/flow';
import { askForCapture, waitingPushes } from './factor.ts';
import { answerPrompt, challengePrompt } from './prompt-captures.ts';
import { mayCapture, requireCaptureStation } from './stations.ts';

interface Registration {
  station: StationRow;
  caller: Caller;
}

/** A station has no session to name its company, and may be known to several. */
async function registrationsOf({ runtime, request }: OpenCall): Promise<Registration[]> {
  const stations = await runtime.installation
    .selectFrom('stations')
    .selectAll()
    .where('publicKey', '=', signingKey(request) ?? '')
    .orderBy('registeredAt')
    .execute();
  return stations.map((station) => ({
    station,
    caller: { companyId: station.companyId, actor: anonymous, request },
  }));
}

/** The station as the company knows it that `holds` what is asked for, or else as its first does. */
async function stationCaller(
  call: OpenCall,
  holds: (context: ReadContext) => Promise<unknown>,
): Promise<Caller> {
  const registrations = await registrationsOf(call);
  let [chosen] = registrations;
  for (const other of registrations.slice(1))
    if (await holds(call.runtime.read(other.caller))) chosen = other;
  if (!chosen) throw refusal('stationMayNotCapture');
  const { caller, station } = chosen;
  return {
    ...caller,
    station: await describeStation(call.runtime.read(caller), station.publicKey),
  };
}

async function promptHashOf(
  context: ReadContext,
  { promptId, number = '' }: { promptId?: string | undefined; number?: string | undefined },
): Promise<string | undefined> {
  const isNumbered = (secret: string | undefined): boolean => secret === withoutSpaces(number);
  const prompt = promptId
    ? await context.db
        .selectFrom('prompts')
        .select('idHash')
        .where('idHash', '=', hashToken(promptId))
        .executeTakeFirst()
    : (await waitingPushes(context).execute()).find((push) => isNumbered(secretOf(context, push)));
  return prompt?.idHash;
}

export const promptHandlers: Handler[] = [
  handle(biometrics.checkAtDesk, async ({ uniqueUserId, kind }, context) => {
    const { actor, request } = context;
    const user = await findManagedUser(context, uniqueUserId);
    const purpose = 'deskCheck';
    context.audit({ subject: subjectOf(user), detail: { factor: kind, purpose } });
    const asker = { key: `desk ${actor.id}`, askedBy: actor.name, place: placeOf(request) };
    return askForCapture(context, user, { ...asker, purpose }, kind);
  }),

  handleOpen(biometrics.waiting, async (_, call) => {
    const times: number[] = [];
    let isInUse = false;
    for (const { station, caller } of await registrationsOf(call)) {
      const context = call.runtime.read(caller);
      const anyone = context.db.selectFrom('biometricTemplates').select('userId').limit(1);
      if (!(await anyone.executeTakeFirst()) || !(await mayCapture(context, station))) continue;
      isInUse = true;
      times.push(...(await waitingPushes(context).execute()).map(({ sentAt }) => sentAt));
    }
    const newestAt = times.length > 0 ? isoTime(Math.max(...times)) : null;
    return { count: times.length, newestAt, isInUse };
  }),

  handleOpen(biometrics.challengePrompt, async (input, call) => {
    if (!input.promptId && !input.number)
      throw invalidFields({ number: message('fields', 'required') });
    const caller = await stationCaller(call, (context) => promptHashOf(context, input));
    return call.runtime.write(caller, 'captureBegun', async (context) => {
      const station = await requireCaptureStation(context);
      // Only typed numbers can be guessed, and only this station's typing is stopped for it.
      const origin = `numbers typed at ${context.station}`;
      if (!input.promptId) await refuseIfAddressSpent(context, { origin, belongs: false });
      const idHash = await promptHashOf(context, input);
      if (idHash) return challengePrompt(context, station, idHash);
      if (input.promptId) throw refusal('captureExpired');
      await countFailureFrom(context, origin, randomUUID());
      context.audit({ failure: 'captureNumberUnknown' });
      return refusal('captureNumberUnknown', {}, 'number');
    });
  }),

  handleOpen(biometrics.answerPrompt, async (input, call) => {
    const caller = await stationCaller(call, ({ db }) =>
      db
        .selectFrom('captureChallenges')
        .select('idHash')
        .where('idHash', '=', hashToken(input.challengeId))
        .executeTakeFirst(),
    );
    return call.runtime.write(caller, 'biometricChecked', (context) =>
      answerPrompt(context, input),
    );
  }),
];
