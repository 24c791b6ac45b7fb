import type { Channel, Filling, TemplateValues } from '#contract/people/messaging';
import type { UserRow } from '#service/people/users';
import { days, type WriteContext } from '#service/platform/core';
import { addressOf, typedAddress } from './addresses.ts';
import { contentFor } from './content.ts';
import { refuseIfFlooded } from './flood.ts';
import { storeMessage } from './message.ts';
import { demandProvider } from './provider.ts';

interface OutsiderMail {
  to: string;
  kind: 'newAccount' | 'signUp';
  values: Filling;
  usefulUntil: number;
}

/**
 * Stores a message, which leaves once the caller's transaction has committed. Every refusal comes
 * before anything is written, so a caller may catch one and go on.
 */
export async function sendMessage<Template extends keyof TemplateValues>(
  context: WriteContext,
  message: {
    user: UserRow;
    channel: Channel;
    template: Template;
    values: TemplateValues[Template];
    /** By default, the person's address or mobile number. */
    to?: string;
    /** It is not sent, or tried again, after this time. By default, a day from now. */
    usefulUntil?: number;
  },
): Promise<void> {
  const { user, channel, template: kind, to, usefulUntil = context.now + days(1) } = message;
  await demandProvider(context, channel);
  const recipient = to ? await typedAddress(context, channel, to) : addressOf(user, channel);
  await refuseIfFlooded(context, { userId: user.id, channel, kind });

  const content = await contentFor(context, user, { channel, kind }, message.values);
  const facts = { channel, recipient, kind, usefulUntil, dueAt: context.now, tries: 0 };
  await storeMessage(context, user, content, facts);
}

/** The same for a link to someone who has no account in this company. The caller limits how many. */
export async function mailOutsider(
  context: WriteContext,
  { to, kind, values, usefulUntil }: OutsiderMail,
): Promise<void> {
  const channel = 'email';
  await demandProvider(context, channel);
  const content = await contentFor(context, undefined, { channel, kind }, values);
  const facts = { recipient: to, kind, usefulUntil, dueAt: context.now, tries: 0 };
  await storeMessage(context, undefined, content, { channel, ...facts });
}
