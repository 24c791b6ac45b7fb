import { randomUUID } from 'node:crypto';
import { stations, type Station } from '#contract/people/stations';
import { refusal } from '#contract/platform/core';
import {
  handle,
  isoTime,
  pageOf,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { fingerprintOf, provenStationKey, stationWithKey, type StationRow } from './proof.ts';

function present(station: StationRow): Station {
  const fingerprint = fingerprintOf(station.publicKey);
  return {
    ...station,
    stationId: station.id,
    fingerprint,
    registeredAt: isoTime(station.registeredAt),
  };
}

export async function listStations({ db }: ReadContext): Promise<Station[]> {
  const newestFirst = db.selectFrom('stations').orderBy('registeredAt', 'desc').orderBy('id');
  return (await newestFirst.selectAll().execute()).map(present);
}

export async function findStation({ db }: ReadContext, id: string): Promise<StationRow> {
  return db
    .selectFrom('stations')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusal('stationNotFound'));
}

export async function setStationStatus(
  { db, audit }: WriteContext,
  station: StationRow,
  status: StationRow['status'],
): Promise<void> {
  if (station.status === status) return;
  await db.updateTable('stations').set({ status }).where('id', '=', station.id).execute();
  const changes = { status: { before: station.status, after: status } };
  audit({ event: 'stationChanged', subject: station, changes });
}

export const stationExport = shortExportable(stations.list, 'stations', listStations, {
  Computer: (station) => station.name,
  System: (station) => station.platform,
  'Station key': (station) => station.fingerprint,
  Status: (station) => station.status,
  'First used': (station) => station.registeredAt,
  'First used by': (station) => station.registeredBy,
});

export const stationHandlers: Handler[] = [
  handle(stations.register, async ({ name, platform }, context) => {
    const publicKey = await provenStationKey(context);
    if (!publicKey) throw refusal('stationProofInvalid');
    const known = await stationWithKey(context, publicKey);
    if (known) return present(known);

    const station: StationRow = {
      id: randomUUID(),
      publicKey,
      name,
      platform,
      status: context.request?.fromLauncher ? 'approved' : 'pending',
      registeredBy: context.actor.name,
      registeredAt: context.now,
    };
    await context.db.insertInto('stations').values(station).execute();
    context.audit({ subject: station, detail: { status: station.status } });
    return present(station);
  }),

  handle(stations.list, async (paging, context) => pageOf(await listStations(context), paging)),

  handle(stations.setStatus, async ({ stationId, status }, context) => {
    const station = await findStation(context, stationId);
    await setStationStatus(context, station, status);
    return present({ ...station, status });
  }),
];
