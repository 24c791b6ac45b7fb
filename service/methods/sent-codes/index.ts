import type { Feature } from '#service/feature';
import { sentCodeFactor } from './factor.ts';

export * from './address-change.ts';
export * from './addresses.ts';
export * from './codes.ts';

export const sentCodesFeature: Feature = {
  tables: { provenAddresses: { rows: 'later', listed: { factors: ['address'] } } },
  personalTables: ['provenAddresses'],
  factors: {
    sms: sentCodeFactor('sms'),
    call: sentCodeFactor('call'),
    email: sentCodeFactor('email'),
  },
};
