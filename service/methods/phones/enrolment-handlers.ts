// What the enrolment popup and the phone do with an enrolment's code.
import { createPublicKey } from 'node:crypto';
import { phones } from '#contract/methods/phones';
import { invalidFields, message } from '#contract/platform/core';
import { resendSeconds, sentCodeMinutes } from '#contract/sign-in/factors';
import { askForCapture } from '#service/methods/biometrics';
import { masked, newCode, proveAddress, takeCode } from '#service/methods/sent-codes';
import { sendMessage } from '#service/people/messaging';
import {
  editUser,
  refuseIfOwned,
  subjectOf,
  withStoredPhone,
  type UserExtensions,
} from '#service/people/users';
import { anonymous, handleOpen, type Handler, type ReadContext } from '#service/platform/core';
import { placeOf, type Occasion } from '#service/sign-in/factors';
import { refusalForKnownPerson } from '#service/sign-in/flow';
import {
  confirmApp,
  enrolmentWithCode,
  pageLinkFor,
  presentEnrolment,
  stateOfEnrolment,
  updateEnrolment,
  withEnrolmentCode,
  withinEnrolment,
  type EnrolmentRow,
} from './enrolment.ts';
import { isFacePending } from './face-check.ts';
import { addPhone } from './phone.ts';
import { sendPush } from './push.ts';

function occasionOf({ request }: ReadContext, key: string): Occasion {
  return { key, purpose: 'enrolment', askedBy: null, place: placeOf(request) };
}

const minutesLeft = ({ now }: ReadContext, { expiresAt }: EnrolmentRow): number =>
  Math.ceil((expiresAt - now) / 60_000);

function isP256(publicKey: string): boolean {
  try {
    const key = createPublicKey({
      key: Buffer.from(publicKey, 'base64'),
      format: 'der',
      type: 'spki',
    });
    return key.asymmetricKeyDetails?.namedCurve === 'prime256v1';
  } catch {
    return false;
  }
}

export function enrolmentHandlers(users: UserExtensions): Handler[] {
  return [
    handleOpen(phones.check, async ({ codeId }, call) => {
      const enrolment = await enrolmentWithCode(call, codeId);
      if (!enrolment) return { state: 'expired' as const };
      const context = call.runtime.read({ companyId: enrolment.companyId, actor: anonymous });
      const state = stateOfEnrolment(enrolment, context.now);
      const isOpen = state === 'waiting' || state === 'scanned';
      return { state: isOpen && (await isFacePending(context, enrolment)) ? 'facePending' : state };
    }),

    handleOpen(phones.open, ({ codeId }, call) =>
      withEnrolmentCode(call, codeId, 'factorSet', async (context, user, enrolment) => {
        await updateEnrolment(context, user, { state: 'scanned' });
        return presentEnrolment(context, user, enrolment, codeId);
      }),
    ),

    handleOpen(phones.cancel, ({ codeId }, call) =>
      withEnrolmentCode(call, codeId, 'factorSet', async (context, user) => {
        await updateEnrolment(context, user, { expiresAt: context.now });
        return {};
      }),
    ),

    handleOpen(phones.askForFace, ({ codeId, factor }, call) =>
      withEnrolmentCode(call, codeId, 'promptSent', (context, user, { codeHash }) => {
        context.audit({ subject: subjectOf(user), detail: { factor, purpose: 'enrolment' } });
        return askForCapture(context, user, occasionOf(context, codeHash), factor);
      }),
    ),

    handleOpen(phones.confirmApp, ({ codeId, otp }, call) =>
      withinEnrolment(call, codeId, 'factorSet', async (context, user, enrolment) => {
        if (!(await confirmApp(context, user, enrolment, otp)))
          throw invalidFields({ otp: message('fields', 'appCode') });
        return {};
      }),
    ),

    handleOpen(phones.register, ({ codeId, publicKey, platform }, call) =>
      withinEnrolment(call, codeId, 'factorSet', async (context, user) => {
        if (!isP256(publicKey)) throw invalidFields({ publicKey: message('fields', 'phoneKey') });
        const phoneId = await addPhone(context, user, publicKey, {
          kind: 'page',
          platform,
          lastStep: 0,
          enrolledAt: null,
        });
        const { expiresIn } = await sendPush(context, user, occasionOf(context, phoneId), 'push');
        await updateEnrolment(context, user, {
          state: 'confirming',
          sealedSeed: '',
          expiresAt: context.now + expiresIn * 1000,
        });
        return { phoneId };
      }),
    ),

    handleOpen(phones.sendCode, ({ codeId, channel, ...typed }, call) =>
      withinEnrolment(call, codeId, 'promptSent', async (context, user, enrolment) => {
        const to = (await withStoredPhone(context, { mobile: typed.mobile })).mobile;
        if (to !== user.mobile) await refuseIfOwned(context, user, ['mobile']);
        const occasion = occasionOf(context, enrolment.codeHash);
        const minutes = Math.min(sentCodeMinutes, minutesLeft(context, enrolment));
        const { code } = await newCode(context, user, occasion, {
          channel,
          lastsSeconds: minutes * 60,
        });
        const envelope = { user, channel, to, usefulUntil: context.now + minutes * 60_000 };
        await (channel === 'sms' && context.address.isReachable
          ? sendMessage(context, {
              ...envelope,
              template: 'enrolment',
              values: { code, minutes, link: pageLinkFor(context, codeId) },
            })
          : sendMessage(context, { ...envelope, template: 'code', values: { code, minutes } }));
        await updateEnrolment(context, user, { mobile: to, channel });
        context.audit({
          subject: subjectOf(user),
          detail: { factor: channel, purpose: 'enrolment', to: masked(to) },
        });
        return { resendIn: resendSeconds };
      }),
    ),

    handleOpen(phones.validateCode, ({ codeId, otp }, call) =>
      withinEnrolment(
        call,
        codeId,
        'factorSet',
        async (context, user, { mobile, channel, codeHash }) => {
          const rejection = channel
            ? await takeCode(context, user, { channel, occasionKey: codeHash, answer: otp })
            : 'promptExpired';
          if (rejection) {
            context.audit({
              subject: subjectOf(user),
              failure: rejection,
              detail: { factor: channel },
            });
            return refusalForKnownPerson(rejection, 'otp');
          }
          const edited = await editUser(context, users, user, { mobile }, () => ({
            verifiedBy: 'sentCode',
          }));
          await proveAddress(context, edited, 'mobile');
          return {};
        },
      ),
    ),

    handleOpen(phones.mailLink, ({ codeId }, call) =>
      withinEnrolment(call, codeId, 'linkSent', async (context, user, enrolment) => {
        await sendMessage(context, {
          user,
          channel: 'email',
          template: 'enrolment',
          values: { link: pageLinkFor(context, codeId), minutes: minutesLeft(context, enrolment) },
          usefulUntil: enrolment.expiresAt,
        });
        context.audit({ subject: subjectOf(user), detail: { link: 'enrolment' } });
        return {};
      }),
    ),
  ];
}
