import { randomUUID } from 'node:crypto';
import { refusal } from '../../contract/core/index.ts';
import { stations, type Station } from '../../contract/stations/index.ts';
import { handle, isoTime, type Handler } from '../core/index.ts';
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

export const stationHandlers: Handler[] = [
  handle(stations.register, async ({ name }, context) => {
    const publicKey = await provenStationKey(context);
    if (!publicKey) throw refusal('stationProofInvalid');
    const known = await stationWithKey(context, publicKey);
    if (known) return present(known);

    const station: StationRow = {
      id: randomUUID(),
      publicKey,
      name,
      status: context.request?.fromLauncher ? 'approved' : 'pending',
      registeredBy: context.actor.name,
      registeredAt: context.now,
    };
    await context.db.insertInto('stations').values(station).execute();
    context.audit({ subject: station, detail: { status: station.status } });
    return present(station);
  }),

  handle(stations.list, async ({ page, pageSize }, { db }) => {
    const all = db.selectFrom('stations');
    const rows = await all
      .selectAll()
      .orderBy('registeredAt', 'desc')
      .orderBy('id')
      .limit(pageSize)
      .offset((page - 1) * pageSize)
      .execute();
    const { total } = await all
      .select((from) => from.fn.countAll<number>().as('total'))
      .executeTakeFirstOrThrow();
    return { rows: rows.map(present), total };
  }),

  handle(stations.setStatus, async ({ stationId, status }, { db, audit }) => {
    const station = await db
      .selectFrom('stations')
      .selectAll()
      .where('id', '=', stationId)
      .executeTakeFirst();
    if (!station) throw refusal('stationNotFound');
    if (station.status !== status) {
      await db.updateTable('stations').set({ status }).where('id', '=', stationId).execute();
      audit({ subject: station, changes: { status: { before: station.status, after: status } } });
    }
    return present({ ...station, status });
  }),
];
