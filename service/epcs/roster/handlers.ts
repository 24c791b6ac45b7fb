import {
  epcs,
  joinDeaNumber,
  prescriberState,
  type Prescriber,
  type PrescriberState,
} from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { caselessKey, findUser, subjectOf } from '#service/people/users';
import {
  giveWay,
  handle,
  isAmong,
  pageOf,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { receiveUpload } from '#service/platform/jobs';
import { type Factors } from '#service/sign-in/factors';
import { setDuty } from '../members.ts';
import { isSeatHolderThemself } from '../seats/signer.ts';
import { readEpcsSettings } from '../settings.ts';
import { rosterJobs } from './import.ts';
import { rosterOverview, type Summary } from './overview.ts';
import { entryOf, findEntry, idsOnRoster, readRoster } from './prescriber.ts';
import { detailSaver } from './save.ts';
import { circumstancesOf, presentEntry } from './standing.ts';

/** In the order of their ids. */
export async function presentPrescribers(
  context: ReadContext,
  userIds: string[],
): Promise<Prescriber[]> {
  const [around, found] = [await circumstancesOf(context), new Map<string, Prescriber>()];
  for (const entry of await readRoster(context, userIds)) {
    found.set(entry.user.id, presentEntry(entry, around));
    await giveWay();
  }
  return userIds.flatMap((userId) => found.get(userId) ?? []);
}

const idsInState = (all: Summary[], wanted: PrescriberState | undefined): string[] =>
  all.filter(({ state }) => state === (wanted ?? state)).map(({ userId }) => userId);

async function prescriberOrNull(
  context: ReadContext,
  userId: string,
): Promise<{ prescriber: Prescriber | null }> {
  const entry = await entryOf(context, (await findUser(context, userId)).id);
  return { prescriber: entry ? presentEntry(entry, await circumstancesOf(context)) : null };
}

async function emrMappings(context: ReadContext, userIds?: string[]) {
  return (await readRoster(context, userIds)).flatMap(({ user, details: { emrId } }) =>
    emrId && user.status !== userStatus.deleted
      ? { emrId, uniqueUserId: user.id, userName: user.userName }
      : [],
  );
}

export const rosterExport = shortExportable(
  epcs.roster,
  'prescribers',
  async (context, { search, state }) =>
    (
      await presentPrescribers(context, idsInState(await rosterOverview(context, search), state))
    ).flatMap((prescriber) =>
      [prescriber.registrations[0], ...prescriber.registrations.slice(1)].map((dea) => ({
        ...prescriber,
        dea,
      })),
    ),
  {
    'User name': (row) => row.userName,
    Name: (row) => row.fullName,
    NPI: (row) => row.npi,
    'DEA number': (row) => (row.dea ? joinDeaNumber(row.dea) : null),
    'DEA state': (row) => row.dea?.state ?? null,
    'DEA expiry': (row) => row.dea?.expiry ?? null,
    Licence: (row) => row.licence?.number ?? null,
    'Licence state': (row) => row.licence?.state ?? null,
    'Licence expiry': (row) => row.licence?.expiry ?? null,
    'EMR id': (row) => row.emrId,
    Standing: (row) => row.state,
    Reason: (row) => [row.suspendedFor, ...row.blockers].filter(Boolean).join(', ') || null,
  },
);

export const rosterHandlers = (factors: Factors): Handler[] => [
  handle(epcs.roster, async ({ search, state, ...paging }, context) => {
    const all = await rosterOverview(context, search);
    const counts = Object.fromEntries(
      prescriberState.options.map((name) => [name, idsInState(all, name).length]),
    );
    const { rows, total } = pageOf(idsInState(all, state), paging);
    return {
      rows: await presentPrescribers(context, rows),
      total,
      counts: counts as Record<PrescriberState, number>,
    };
  }),

  handle(epcs.prescriber, ({ uniqueUserId }, context) => prescriberOrNull(context, uniqueUserId)),
  handle(epcs.own, (_, context) => prescriberOrNull(context, context.actor.id ?? '')),

  handle(epcs.savePrescriber, async ({ uniqueUserId, ...details }, context) => {
    const user = await findUser(context, uniqueUserId);
    context.concerns(subjectOf(user));
    const isBySeatHolder = await isSeatHolderThemself(context, factors);
    const { entry } = await (await detailSaver(context, { isBySeatHolder }))(user, details);
    return presentEntry(entry, await circumstancesOf(context));
  }),

  handle(epcs.removePrescriber, async ({ uniqueUserId }, context) => {
    const { user, record } = await findEntry(context, uniqueUserId);
    if (record.proofing ?? record.terms) throw refusal('prescriberHasRecords');
    await context.db.deleteFrom('prescribers').where('userId', '=', user.id).execute();
    await setDuty(context, await readEpcsSettings(context), user.id, 'prescriber', false);
    context.audit({ subject: subjectOf(user) });
  }),

  handle(epcs.upload, receiveUpload),
  handle(epcs.startImport, (request, context) =>
    rosterJobs.start(context, request, { hints: null }),
  ),

  handle(epcs.emrIds, async (_, context) => ({ rows: await emrMappings(context) })),
  handle(epcs.checkEmrIds, async ({ emrIds }, context) => {
    const holders = await idsOnRoster(context, isAmong(context, 'emrKey', emrIds.map(caselessKey)));
    const known = new Map(
      (await emrMappings(context, holders)).map((row) => [caselessKey(row.emrId), row]),
    );
    const nobody = { uniqueUserId: null, userName: null };
    return {
      rows: emrIds.map((emrId) => ({ ...(known.get(caselessKey(emrId)) ?? nobody), emrId })),
    };
  }),
];
