import { biometrics } from '#contract/methods/biometrics';
import { kindOf, partsOf } from '#contract/platform/capture';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { factorTraits } from '#contract/sign-in/factors';
import { findManagedUser, subjectOf } from '#service/people/users';
import { demand, handle, hashToken, type Handler } from '#service/platform/core';
import { verifyIfNeeded, type FactorExtensions } from '#service/sign-in/factors';
import { selfEnroller } from '#service/sign-in/flow';
import { consentDocument } from './consent-documents.ts';
import { endConsent } from './consent.ts';
import { removeForCaller } from './destruction.ts';
import { challengeEnrolment, takeEnrolmentCapture } from './enrolment-captures.ts';
import {
  cancelEnrolment,
  requireItsStation,
  resumeEnrolment,
  startEnrolment,
} from './enrolment.ts';
import { recordAbout } from './records.ts';

function given<Value>(field: string, value: Value | undefined): Value {
  if (value === undefined) throw invalidFields({ [field]: message('fields', 'required') });
  return value;
}

export function enrolmentHandlers(extensions: FactorExtensions): Handler[] {
  return [
    handle(biometrics.startEnrolment, async ({ uniqueUserId, part, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      const change = { names: [kindOf(part)], verification };
      const verified = await verifyIfNeeded(context, extensions.factors, user, change);
      return startEnrolment(context, user, part, verified);
    }),

    handle(biometrics.startOwnEnrolment, async ({ part }, context) =>
      startEnrolment(context, await selfEnroller(context), part),
    ),

    handle(
      biometrics.signConsent,
      async ({ flowId, language, version, text, signature }, context) => {
        const { db, actor, now } = context;
        const { enrolment, user } = await resumeEnrolment(context, hashToken(flowId));
        const station = await requireItsStation(context, enrolment);
        const notice = await consentDocument(context, language);
        if (notice.version !== version || notice.text !== text) throw refusal('consentChanged');

        await endConsent(context, user, 'replaced');
        const consent = { ...recordAbout(user), language, version, text, signature };
        const operator = actor.id === user.id ? null : actor.name;
        await db
          .insertInto('consents')
          .values({ ...consent, signedAt: now, operator, station: station.name })
          .execute();
        context.audit({
          subject: subjectOf(user),
          detail: { language, version, consentId: consent.id },
        });
      },
    ),

    handle(biometrics.cancelEnrolment, ({ flowId }, context) => cancelEnrolment(context, flowId)),

    handle(biometrics.challengeEnrolment, challengeEnrolment),

    handle(biometrics.process, async ({ authenticationId, processType, ...input }, context) => {
      const kind = authenticationId === factorTraits.face.code ? 'face' : 'palm';
      if (processType !== 'deactivate') {
        const challengeId = given('challengeId', input.challengeId);
        const deviceData = given('deviceData', input.deviceData);
        return takeEnrolmentCapture(context, { kind, processType, challengeId, deviceData });
      }
      context.attempts('factorRemoved');
      demand(context, 'biometrics.enrol');
      const user = await findManagedUser(context, given('uniqueUserId', input.uniqueUserId));
      await removeForCaller(context, extensions, user, partsOf(kind), input.verification);
      return { outcome: 'deactivated' as const };
    }),
  ];
}
