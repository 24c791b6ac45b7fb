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
