import { biometrics, type CaptureStation } from '#contract/methods/biometrics';
import { refusal } from '#contract/platform/core';
import {
  findStation,
  listStations,
  provenStationKey,
  stationWithKey,
  type StationRow,
} from '#service/people/stations';
import { readSettings } from '#service/platform/companies';
import {
  handle,
  isoTime,
  pageOf,
  upsert,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';

interface CaptureStationRow {
  stationId: string;
  /** Null until an administrator has chosen. The company's setting holds meanwhile. */
  isAllowed: number | null;
  camera: string | null;
  lastCaptureAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    captureStations: CaptureStationRow;
  }
}

function allows(
  { status }: Pick<StationRow, 'status'>,
  chosen: Pick<CaptureStationRow, 'isAllowed'> | undefined,
  byDefault: boolean,
): boolean {
  return status === 'approved' && Boolean(chosen?.isAllowed ?? byDefault);
}

export async function mayCapture(context: ReadContext, station: StationRow): Promise<boolean> {
  const chosen = await context.db
    .selectFrom('captureStations')
    .select('isAllowed')
    .where('stationId', '=', station.id)
    .executeTakeFirst();
  return allows(station, chosen, (await readSettings(context)).isAllowDevice);
}

export async function requireCaptureStation(context: WriteContext): Promise<StationRow> {
  const publicKey = await provenStationKey(context);
  const station = publicKey ? await stationWithKey(context, publicKey) : undefined;
  if (!station || !(await mayCapture(context, station))) throw refusal('stationMayNotCapture');
  return station;
}

export async function noteOfStation(
  { db }: WriteContext,
  stationId: string,
  change: Partial<CaptureStationRow>,
): Promise<void> {
  await upsert(db, 'captureStations', ['stationId'], { stationId, ...change });
}

async function listCaptureStations(context: ReadContext): Promise<CaptureStation[]> {
  const { isAllowDevice } = await readSettings(context);
  const rows = await context.db.selectFrom('captureStations').selectAll().execute();
  const notes = new Map(rows.map((row) => [row.stationId, row]));
  return (await listStations(context)).map((station) => {
    const noted = notes.get(station.stationId);
    return {
      ...station,
      isAllowed: allows(station, noted, isAllowDevice),
      camera: noted?.camera ?? null,
      lastCaptureAt: isoTime(noted?.lastCaptureAt ?? null),
    };
  });
}

export const captureStationExport = shortExportable(
  biometrics.stations,
  'capture-stations',
  listCaptureStations,
  {
    Computer: (station) => station.name,
    'Station key': (station) => station.fingerprint,
    Capture: (station) => (station.isAllowed ? 'allowed' : 'blocked'),
    Camera: (station) => station.camera,
    'Last capture': (station) => station.lastCaptureAt,
  },
);

export const captureStationHandlers: Handler[] = [
  handle(biometrics.stations, async (paging, context) =>
    pageOf(await listCaptureStations(context), paging),
  ),

  handle(biometrics.isStationAllowed, async ({ stationId }, context) => ({
    isEnabled: stationId
      ? await mayCapture(context, await findStation(context, stationId))
      : (await listCaptureStations(context)).some(({ isAllowed }) => isAllowed),
  })),

  handle(biometrics.setStation, async ({ stationId, isAllowed }, context) => {
    const station = await findStation(context, stationId);
    context.concerns(station);
    if (isAllowed && station.status !== 'approved') throw refusal('approveStationFirst');
    const before = await mayCapture(context, station);
    await noteOfStation(context, stationId, { isAllowed: Number(isAllowed) });
    context.audit({ subject: station, changes: { mayCapture: { before, after: isAllowed } } });
  }),
];
