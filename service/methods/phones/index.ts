import type { Feature } from '#service/feature';
import { sealedColumn } from '#service/platform/core';
import { appFirstUse, pageFirstUse } from './first-use.ts';
import { phoneHandlers } from './handlers.ts';
import { phonesByPlatform } from './phone.ts';
import { pushFactor } from './push.ts';
import { totpFactor } from './totp.ts';
import { sampleApps } from './sample.ts';

export {
  afterHeldFactorSet,
  dropEnrolment,
  endEnrolment,
  startPhoneEnrolment,
} from './enrolment.ts';
export * from './handlers.ts';
export { asPhonesPerson, refuseIfClockWrong, signingPhone } from './phone-page.ts';

export const phonesFeature: Feature = {
  tables: {
    phoneEnrolments: 'none',
    phones: { rows: 'later', listed: { factors: [], codes: ['lastStep'] } },
  },
  personalTables: ['phones', 'phoneEnrolments'],
  sealedColumns: [
    sealedColumn('phoneEnrolments', 'sealedSeed', ['codeHash']),
    sealedColumn('phones', 'sealedKey', ['id']),
  ],
  factors: {
    visualPush: { ...pushFactor('visualPush'), firstUse: pageFirstUse },
    push: { ...pushFactor('push'), firstUse: pageFirstUse },
    totp: { ...totpFactor, firstUse: appFirstUse },
  },
  sample: sampleApps,
  start: ({ rules, factorExtensions }) => ({
    handlers: phoneHandlers(factorExtensions, rules),
    mobileDevices: [phonesByPlatform],
  }),
};
