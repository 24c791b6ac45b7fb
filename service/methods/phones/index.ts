export {
  afterHeldFactorSet,
  dropEnrolment,
  endEnrolment,
  startPhoneEnrolment,
} from './enrolment.ts';
export { appFirstUse, pageFirstUse } from './first-use.ts';
export * from './handlers.ts';
export { asPhonesPerson, refuseIfClockWrong, signingPhone } from './phone-page.ts';
export { phonesByPlatform } from './phone.ts';
export { pushFactor } from './push.ts';
export { totpFactor } from './totp.ts';
