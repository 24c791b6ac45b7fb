// A capture that a sign-in, a phone's enrolment or the desk has asked for.
import type { CaptureChallenge, DeviceData } from '#contract/methods/biometrics';
import { isMatch, partsOf } from '#contract/platform/capture';
import { refusal, type ErrorName, type Refusal } from '#contract/platform/core';
import { biometricFactors } from '#contract/sign-in/factors';
import type { StationRow } from '#service/people/stations';
import {
  findUser,
  isLockedByHand,
  shownName,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import type { AuditEntry, WriteContext } from '#service/platform/core';
import { setPromptState, type PromptRow } from '#service/sign-in/factors';
import { clearMisses, countMiss, refuseIfPaused } from './attempts.ts';
import { issueChallenge, takeChallenge, turnsFor } from './challenges.ts';
import { kindOfFactor } from './factor.ts';
import { refuseIfOff } from './settings.ts';
import { requireCaptureStation } from './stations.ts';
import { deviceIdOf, openTemplate, partDetail, templateAt, templatesOf } from './templates.ts';

async function resume(
  context: WriteContext,
  idHash: string,
): Promise<{ prompt: PromptRow; user: UserRow }> {
  const prompt = await context.db
    .selectFrom('prompts')
    .selectAll()
    .where('idHash', '=', idHash)
    .where('factor', 'in', biometricFactors)
    .where('state', '=', 'waiting')
    .where('expiresAt', '>', context.now)
    .executeTakeFirstOrThrow(() => refusal('captureExpired'));
  const user = await findUser(context, prompt.userId);
  context.concerns(subjectOf(user));
  // Someone who is locked out is the likeliest to be at the desk.
  if (isLockedByHand(user, context.now) && prompt.purpose !== 'deskCheck')
    throw refusal('accountLocked');
  await refuseIfOff(context, kindOfFactor(prompt.factor));
  await refuseIfPaused(context, user, kindOfFactor(prompt.factor));
  return { prompt, user };
}

export async function challengePrompt(
  context: WriteContext,
  station: StationRow,
  idHash: string,
): Promise<CaptureChallenge> {
  const { prompt, user } = await resume(context, idHash);
  const templates = await templatesOf(context, user, partsOf(kindOfFactor(prompt.factor)));
  const parts = templates.map(({ part }) => part);
  if (parts.length === 0) throw refusal('templateNotFound');
  const plan = { parts, samples: 1, turns: await turnsFor(context, parts) };
  return {
    ...(await issueChallenge(context, station, idHash, plan)),
    processType: 'verify',
    displayName: shownName(user, await readSettings(context)),
    askedBy: prompt.askedBy,
  };
}

/** A miss during a sign-in is a failed sign-in, and belongs in the authentication log. */
function recordOfMiss({ purpose, askedBy, applicationId, address }: PromptRow): AuditEntry {
  if (purpose !== 'signIn') return {};
  const detail = applicationId ? { application: askedBy, applicationId, address } : {};
  return { event: 'signIn', detail };
}

export async function answerPrompt(
  context: WriteContext,
  answer: { challengeId: string; deviceData: DeviceData },
): Promise<{ outcome: 'verified' } | Refusal> {
  const station = await requireCaptureStation(context);
  const { askerHash, reading } = await takeChallenge(context, station, answer);
  const { prompt, user } = await resume(context, askerHash);
  const { factor, purpose } = prompt;
  const { part, camera } = answer.deviceData;
  const subject = subjectOf(user);
  const kind = kindOfFactor(factor);
  const detail = {
    ...partDetail(part),
    factor,
    purpose,
    askedBy: purpose === 'deskCheck' ? prompt.askedBy : undefined,
    deviceId: deviceIdOf({ stationId: station.id, camera }),
  };
  const fail = (failure: ErrorName): Refusal => {
    context.audit({ subject, failure, detail });
    return refusal(failure);
  };
  const miss = async (failure: 'wrongAnswer' | 'notLive'): Promise<Refusal> => {
    const record = recordOfMiss(prompt);
    context.audit({ ...record, subject, failure, detail: { ...detail, ...record.detail } });
    const told = await countMiss(context, user, kind);
    if (told.failure.error !== 'biometricPaused')
      return failure === 'notLive' ? refusal(failure) : told;
    await setPromptState(context, prompt, { state: 'denied' });
    return told;
  };
  if (typeof reading === 'string') return reading === 'notLive' ? miss(reading) : fail(reading);
  const [template] = await templatesOf(context, user, [part]);
  if (!template) return fail('templateNotFound');
  if (template.engine !== reading.matcher.engine) return fail('engineDiffers');

  if (!isMatch(reading.matcher, openTemplate(context, template), reading.sample))
    return miss('wrongAnswer');

  const deviceId = templateAt(template, detail.deviceId);
  await setPromptState(context, prompt, { state: 'approved', deviceId });
  await clearMisses(context, user, [kind]);
  await context.db
    .updateTable('biometricTemplates')
    .set({ usedAt: context.now })
    .where('userId', '=', user.id)
    .where('part', '=', part)
    .execute();
  context.audit({ subject, detail });
  return { outcome: 'verified' };
}
