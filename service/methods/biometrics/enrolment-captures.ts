// An enrolment's two captures: the samples of its template, and then one that must match them.
import {
  enrolmentSamples,
  type CaptureChallenge,
  type CaptureOutcome,
  type DeviceData,
} from '#contract/methods/biometrics';
import { isMatch, kindOf, type BiometricKind } from '#contract/platform/capture';
import { refusal, type ErrorName, type Refusal } from '#contract/platform/core';
import { fullName, subjectOf, type UserRow } from '#service/people/users';
import { hashToken, type WriteContext } from '#service/platform/core';
import { endSessionsOf } from '#service/sign-in/sessions';
import { clearMisses } from './attempts.ts';
import { issueChallenge, takeChallenge, turnsFor } from './challenges.ts';
import { hasSignedCurrentNotice } from './consent.ts';
import {
  dropBiometricEnrolment,
  requireItsStation,
  resumeEnrolment,
  updateEnrolment,
} from './enrolment.ts';
import { requireCaptureStation } from './stations.ts';
import {
  deviceIdOf,
  destroyTemplate,
  openTemplate,
  partDetail,
  sealTemplate,
  templatesOf,
  type TemplateRow,
} from './templates.ts';

/** After this many the template is taken for a poor one, and is captured again. */
const mostMisses = 3;

async function demandConsent(context: WriteContext, user: UserRow): Promise<void> {
  if (!(await hasSignedCurrentNotice(context, user))) throw refusal('consentNeeded');
}

export async function challengeEnrolment(
  { flowId }: { flowId: string },
  context: WriteContext,
): Promise<CaptureChallenge> {
  const { enrolment, user } = await resumeEnrolment(context, hashToken(flowId));
  const station = await requireItsStation(context, enrolment);
  await demandConsent(context, user);
  const parts = [enrolment.part];
  const plan = enrolment.sealed
    ? { parts, samples: 1, turns: [] }
    : { parts, samples: enrolmentSamples, turns: await turnsFor(context, parts) };
  return {
    ...(await issueChallenge(context, station, enrolment.idHash, plan)),
    processType: enrolment.sealed ? 'verify' : 'enroll',
    displayName: fullName(user),
    askedBy: null,
  };
}

async function keepTemplate(
  context: WriteContext,
  user: UserRow,
  template: Omit<TemplateRow, 'enrolledAt' | 'usedAt'>,
): Promise<void> {
  const { db, now } = context;
  const { part, engine } = template;
  const [earlier] = await templatesOf(context, user, [part]);
  const receiptId = earlier && (await destroyTemplate(context, user, earlier, 'replaced'));
  await db
    .insertInto('biometricTemplates')
    .values({ ...template, enrolledAt: now, usedAt: now })
    .execute();
  if (earlier) await endSessionsOf(context, user, { keepsOwn: true });
  await dropBiometricEnrolment(context, [user]);
  await clearMisses(context, user, [kindOf(part)]);
  context.audit({
    subject: subjectOf(user),
    detail: {
      ...partDetail(part),
      engine,
      deviceId: deviceIdOf(template),
      ...(earlier && { destroyed: 'replaced', receiptId }),
    },
  });
}

interface EnrolmentCapture {
  kind: BiometricKind;
  processType: CaptureChallenge['processType'];
  challengeId: string;
  deviceData: DeviceData;
}

export async function takeEnrolmentCapture(
  context: WriteContext,
  capture: EnrolmentCapture,
): Promise<{ outcome: CaptureOutcome } | Refusal> {
  const station = await requireCaptureStation(context);
  const { askerHash, reading } = await takeChallenge(context, station, capture);
  const { enrolment, user } = await resumeEnrolment(context, askerHash);
  await demandConsent(context, user);
  const { userId, part, stationId, engine, camera, sealed } = enrolment;
  const fail = (failure: ErrorName): Refusal => {
    context.audit({ subject: subjectOf(user), failure, detail: partDetail(part) });
    return refusal(failure);
  };
  if (capture.kind !== kindOf(part) || capture.processType !== (sealed ? 'verify' : 'enroll'))
    return fail('captureExpired');
  if (typeof reading === 'string') return fail(reading);

  const { matcher, sample } = reading;
  if (!sealed || !engine || !camera) {
    await updateEnrolment(context, enrolment, {
      engine: matcher.engine,
      camera: capture.deviceData.camera,
      sealed: sealTemplate(context, enrolment, sample),
    });
    return { outcome: 'captured' };
  }

  const template = { userId, part, stationId, engine, camera, sealed };
  if (engine === matcher.engine && isMatch(matcher, openTemplate(context, template), sample)) {
    await keepTemplate(context, user, template);
    return { outcome: 'enrolled' };
  }
  const misses = (enrolment.misses + 1) % mostMisses;
  await updateEnrolment(context, enrolment, { misses, ...(misses === 0 && { sealed: null }) });
  return fail(misses === 0 ? 'captureAfresh' : 'notConfirmed');
}
