// Enrolling an app or the phone page during a sign-in.
import { phones } from '#contract/methods/phones';
import { refusal } from '#contract/platform/core';
import { hasTemplate } from '#service/methods/biometrics';
import { subjectOf } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { handleOpen, minutes, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import type { FirstUse } from '#service/sign-in/factors';
import { enrollerAt, entryPointOf, writeInFlow } from '#service/sign-in/flow';
import { actorFor } from '#service/sign-in/sessions';
import {
  confirmApp,
  enrolmentOf,
  hashOfCode,
  startPhoneEnrolment,
  stateOfEnrolment,
} from './enrolment.ts';
import { isFacePending } from './face-check.ts';
import { phonesOf } from './phone.ts';

/** Time for the screen to notice an approval that came in the last second. */
const approvalLasts = minutes(1);

/** Where phones need a face, someone who has enrolled none goes through the help desk's own check. */
const offerUnlessFaceless: FirstUse['offer'] = async (context, user, isVouchedFor) =>
  isVouchedFor ||
  !(await readSettings(context)).enableFaceVerify ||
  (await hasTemplate(context, user, 'face'))
    ? 'own'
    : null;

export const appFirstUse: FirstUse = {
  offer: offerUnlessFaceless,
  async enrol(context, user, code) {
    const enrolment = await enrolmentOf(context, user);
    const state = enrolment && stateOfEnrolment(enrolment, context.now);
    if (!enrolment || (state !== 'waiting' && state !== 'scanned')) return 'promptExpired';
    if (await isFacePending(context, enrolment)) throw refusal('faceNotVerified');
    return (await confirmApp(context, user, enrolment, code)) ? null : 'wrongAnswer';
  },
};

export const pageFirstUse: FirstUse = {
  offer: (context, ...rest) =>
    context.address.isReachable ? offerUnlessFaceless(context, ...rest) : Promise.resolve(null),
  isEnrolledAhead: true,
  async enrol(context, user, codeId) {
    const enrolment = await enrolmentOf(context, user);
    if (
      enrolment?.codeHash !== hashOfCode(codeId) ||
      enrolment.expiresAt + approvalLasts < context.now
    )
      return 'promptExpired';
    if (enrolment.state === 'failed') return 'promptDenied';
    if (enrolment.state !== 'done') return 'stillWaiting';
    // The same code can enrol an app instead, which must then give a code of its own.
    return (await phonesOf(context, user, 'page')).length > 0 ? null : 'factorNotEnrolled';
  },
};

export function firstUseHandler(rules: SignInRules): Handler {
  return handleOpen(phones.startSignInEnrolment, async (input, call) =>
    writeInFlow(call, input.flowId, 'phoneEnrolmentStarted', async (context) => {
      const user = await enrollerAt(context, await entryPointOf(rules, context), input);
      const actor = await actorFor(context, user);
      context.audit({ actor, subject: subjectOf(user), detail: { purpose: 'signIn' } });
      const enrolment = await startPhoneEnrolment(context, user);
      return { ...enrolment, secret: enrolment.appKey };
    }),
  );
}
