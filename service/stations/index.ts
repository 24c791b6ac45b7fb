export * from './handlers.ts';
export {
  describeStation,
  provenStationKey,
  requireApprovedStation,
  signingKey,
  stationWithKey,
  type StationRow,
} from './proof.ts';
