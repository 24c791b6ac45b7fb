export * from './handlers.ts';
export { claimedStationKey, provenStationKey, requireApprovedStation } from './proof.ts';
