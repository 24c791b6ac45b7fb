import { randomInt } from 'node:crypto';
import { pushSeconds, type Prompt } from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import type { WriteContext } from '#service/platform/core';
import { openPrompt, takeApproval, type Factor, type Occasion } from '#service/sign-in/factors';
import { phonesOf, removePhones, withPhone } from './phone.ts';

export const pushFactors = ['push', 'visualPush'] as const;

type PushFactor = (typeof pushFactors)[number];

export async function sendPush(
  context: WriteContext,
  user: UserRow,
  occasion: Occasion,
  factor: PushFactor,
): Promise<Prompt> {
  const number = factor === 'visualPush' ? String(randomInt(10, 100)) : undefined;
  const prompt = await openPrompt(context, user, occasion, {
    factor,
    secret: number,
    lastsSeconds: pushSeconds,
  });
  return { ...prompt, number };
}

export function pushFactor(factor: PushFactor): Factor {
  return {
    permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

    marked: { mark: 'page' },

    holders: withPhone('page'),

    challenge: async (context, user) =>
      (await phonesOf(context, user, 'page')).length > 0 ? { factor, input: 'approval' } : null,

    prompt: (context, user, occasion) => sendPush(context, user, occasion, factor),

    verify: (_, user, promptId, occasion) =>
      Promise.resolve((context) => takeApproval(context, user, { factor, promptId, occasion })),

    remove: (context, user) => removePhones(context, user, 'page'),
  };
}
