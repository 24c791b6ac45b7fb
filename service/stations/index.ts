export * from './handlers.ts';
export { describeStation, provenStationKey, requireApprovedStation, signingKey } from './proof.ts';
