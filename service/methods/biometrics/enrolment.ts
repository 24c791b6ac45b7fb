import { randomUUID } from 'node:crypto';
import type { BiometricEnrolment } from '#contract/methods/biometrics';
import { userStatus } from '#contract/people/users';
import { kindOf, type BodyPart } from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import type { StationRow } from '#service/people/stations';
import {
  findManagedUser,
  fullName,
  isOneOf,
  subjectOf,
  type SelectionHook,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import {
  deleteWithoutTrace,
  demand,
  hashToken,
  minutes,
  type AuditEntry,
  type WriteContext,
} from '#service/platform/core';
import { demandFeature } from '#service/platform/plans';
import { selfEnroller } from '#service/sign-in/flow';
import { refuseIfPaused } from './attempts.ts';
import { hasSignedCurrentNotice } from './consent.ts';
import { refuseIfOff } from './settings.ts';
import { requireCaptureStation } from './stations.ts';
import { partDetail } from './templates.ts';

/** A person has one at a time. */
export interface EnrolmentRow {
  idHash: string;
  userId: string;
  part: BodyPart;
  /** No other operator, and no other station, may go on with it. */
  startedBy: string;
  stationId: string;
  misses: number;
  expiresAt: number;
  /** These three hold the template between its capture and its verification. */
  engine: string | null;
  camera: string | null;
  sealed: Buffer | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    biometricEnrolments: EnrolmentRow;
  }
}

/** Long enough to read the notice with care. */
const lasts = minutes(20);

export const dropBiometricEnrolment: SelectionHook = (context, users) =>
  deleteWithoutTrace(
    context,
    context.db.deleteFrom('biometricEnrolments').where(isOneOf(context, users)),
  );

/** Otherwise a password alone could put in another face, to pass the check on phones or to end a pause. */
async function refuseIfNotForOneself(
  context: WriteContext,
  user: UserRow,
  part: BodyPart,
): Promise<void> {
  if (user.id !== context.actor.id) return;
  if (part === 'face' && (await readSettings(context)).enableFaceVerify)
    throw refusal('faceAtDeskOnly');
  await refuseIfPaused(context, user, kindOf(part));
}

export async function startEnrolment(
  context: WriteContext,
  user: UserRow,
  part: BodyPart,
  detail: AuditEntry['detail'] = {},
): Promise<BiometricEnrolment> {
  await demandFeature(context, 'biometrics');
  if (user.status !== userStatus.active) throw refusal('userInactive', { name: fullName(user) });
  await refuseIfOff(context, kindOf(part));
  await refuseIfNotForOneself(context, user, part);
  const station = await requireCaptureStation(context);

  await dropBiometricEnrolment(context, [user]);
  const flowId = randomUUID();
  await context.db
    .insertInto('biometricEnrolments')
    .values({
      idHash: hashToken(flowId),
      userId: user.id,
      part,
      startedBy: context.actor.id ?? '',
      stationId: station.id,
      misses: 0,
      expiresAt: context.now + lasts,
    })
    .execute();
  context.audit({ subject: subjectOf(user), detail: { ...partDetail(part), ...detail } });
  const hasConsent = await hasSignedCurrentNotice(context, user);
  return { flowId, fullName: fullName(user), part, hasConsent };
}

async function findEnrolment(
  { db, actor, now }: WriteContext,
  idHash: string,
): Promise<EnrolmentRow> {
  return db
    .selectFrom('biometricEnrolments')
    .selectAll()
    .where('idHash', '=', idHash)
    .where('startedBy', '=', actor.id ?? '')
    .where('expiresAt', '>', now)
    .executeTakeFirstOrThrow(() => refusal('flowExpired'));
}

export async function cancelEnrolment(context: WriteContext, flowId: string): Promise<void> {
  const { userId } = await findEnrolment(context, hashToken(flowId));
  await dropBiometricEnrolment(context, [{ id: userId }]);
}

/** Everything that allowed it to begin is asked again, at each step. */
export async function resumeEnrolment(
  context: WriteContext,
  idHash: string,
): Promise<{ enrolment: EnrolmentRow; user: UserRow }> {
  const enrolment = await findEnrolment(context, idHash);
  await refuseIfOff(context, kindOf(enrolment.part));
  if (enrolment.userId === context.actor.id) {
    const user = await selfEnroller(context);
    await refuseIfNotForOneself(context, user, enrolment.part);
    return { enrolment, user };
  }
  demand(context, 'biometrics.enrol');
  return { enrolment, user: await findManagedUser(context, enrolment.userId) };
}

export async function requireItsStation(
  context: WriteContext,
  { stationId }: EnrolmentRow,
): Promise<StationRow> {
  const station = await requireCaptureStation(context);
  if (station.id !== stationId) throw refusal('flowExpired');
  return station;
}

export async function updateEnrolment(
  { db }: WriteContext,
  { idHash }: EnrolmentRow,
  change: Partial<EnrolmentRow>,
): Promise<void> {
  await db.updateTable('biometricEnrolments').set(change).where('idHash', '=', idHash).execute();
}
