import type { Feature } from '#service/feature';
import { stationExport, stationHandlers } from './handlers.ts';

export * from './handlers.ts';
export {
  describeStation,
  fingerprintOf,
  freshSigningKey,
  provenStationKey,
  requireApprovedStation,
  signingKey,
  spendNonce,
  stationWithKey,
  type StationRow,
} from './proof.ts';

export const stationsFeature: Feature = {
  tables: { stations: { rows: 'later', listed: { stations: ['status'] } }, stationNonces: 'later' },
  personalTables: ['stationNonces'],
  start: () => ({ handlers: stationHandlers, exports: [stationExport] }),
};
