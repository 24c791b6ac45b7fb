import type { Channel } from '#contract/people/messaging';
import { sentCodeMinutes } from '#contract/sign-in/factors';
import { hasProvider, sendMessage } from '#service/people/messaging';
import { minutes } from '#service/platform/core';
import type { Factor } from '#service/sign-in/factors';
import { forgetProof, masked, provenAddress, withProvenAddress } from './addresses.ts';
import { newCode, takeCode } from './codes.ts';

/** A code by mail, text message or voice call, to an address that the person has proven. */
export function sentCodeFactor(channel: Channel): Factor {
  const kind = channel === 'email' ? 'email' : 'mobile';
  return {
    permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

    isAvailable: (context) => hasProvider(context, channel),

    holders: withProvenAddress(kind),

    async challenge(context, user) {
      const address = await provenAddress(context, user, kind);
      return address ? { factor: channel, input: 'sentCode', hint: masked(address) } : null;
    },

    async prompt(context, user, occasion) {
      const { code, prompt } = await newCode(context, user, occasion, {
        channel,
        lastsSeconds: sentCodeMinutes * 60,
      });
      await sendMessage(context, {
        user,
        channel,
        template: 'code',
        values: { code, minutes: sentCodeMinutes },
        usefulUntil: context.now + minutes(sentCodeMinutes),
      });
      return prompt;
    },

    verify: (_, user, answer, occasion) =>
      Promise.resolve(async (context) =>
        user && (await provenAddress(context, user, kind))
          ? takeCode(context, user, { channel, occasionKey: occasion.key, answer })
          : 'factorNotEnrolled',
      ),

    remove: (context, user) => forgetProof(context, user, kind),
  };
}
