import { biometrics, type BiometricStatus } from '#contract/methods/biometrics';
import { bodyPart, kindOf } from '#contract/platform/capture';
import { findUser, signedInUser, type UserRow } from '#service/people/users';
import { handle, isoTime, type Handler, type ReadContext } from '#service/platform/core';
import { pauseEnd } from './attempts.ts';
import { consentInForce } from './consent.ts';
import { newestReceipts, presentConsent, presentReceipt } from './records.ts';
import { isKindOn } from './settings.ts';
import { deviceIdOf, shiftedByIdleTerm, templatesOf, type TemplateRow } from './templates.ts';

function present(template: TemplateRow): BiometricStatus['rows'][number]['enrolled'] {
  const { enrolledAt, usedAt, engine, camera } = template;
  return {
    at: isoTime(enrolledAt),
    engine,
    camera,
    deviceId: deviceIdOf(template),
    lastUsedAt: usedAt > enrolledAt ? isoTime(usedAt) : null,
    destroyAt: isoTime(shiftedByIdleTerm(usedAt, 1)),
  };
}

async function statusOf(context: ReadContext, user: UserRow): Promise<BiometricStatus> {
  const templates = await templatesOf(context, user);
  const rows = bodyPart.options.map(async (part) => {
    const template = templates.find((candidate) => candidate.part === part);
    return {
      part,
      isAvailable: await isKindOn(context, kindOf(part)),
      pausedUntil: template ? isoTime(await pauseEnd(context, user, kindOf(part))) : null,
      enrolled: template ? present(template) : null,
    };
  });
  const consent = await consentInForce(context, user);
  const receipts = await newestReceipts(context).where('userId', '=', user.id).execute();
  return {
    rows: await Promise.all(rows),
    consent: consent ? presentConsent(consent) : null,
    receipts: receipts.map(presentReceipt),
  };
}

export const statusHandlers: Handler[] = [
  handle(biometrics.status, async ({ uniqueUserId }, context) =>
    statusOf(context, await findUser(context, uniqueUserId)),
  ),
  handle(biometrics.mine, async (_, context) => statusOf(context, await signedInUser(context))),
];
