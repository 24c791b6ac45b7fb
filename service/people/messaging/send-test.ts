import { messaging } from '#contract/people/messaging';
import type { ParsedInputOf } from '#contract/platform/core';
import type { Caller, Handler, Runtime } from '#service/platform/core';
import { typedAddress } from './addresses.ts';
import { contentFor } from './content.ts';
import { claimLastsMs, deliver } from './deliver.ts';
import { refuseIfFlooded } from './flood.ts';
import { storeMessage } from './message.ts';
import { channelSubject } from './provider-handlers.ts';
import { demandProvider } from './provider.ts';

type Test = ParsedInputOf<typeof messaging.sendTest>;

async function sendTest(runtime: Runtime, caller: Caller, { channel, to }: Test) {
  const stored = await runtime.write(caller, messaging.sendTest.audit, async (context) => {
    const { now } = context;
    const test = { userId: null, channel, kind: 'test' } as const;
    context.concerns(channelSubject(channel));
    await demandProvider(context, channel);
    const recipient = await typedAddress(context, channel, to);
    await refuseIfFlooded(context, test);
    context.audit({ subject: channelSubject(channel), detail: { to: recipient } });

    // Claimed from the start, and of no use later, so that it has this one try.
    const claimed = { tries: 1, dueAt: now + claimLastsMs, usefulUntil: now };
    const content = await contentFor(context, undefined, test, {});
    return storeMessage(context, undefined, content, { ...test, recipient, ...claimed });
  });
  const reason = await deliver(runtime, { ...stored, companyId: caller.companyId });
  return { isSent: reason === null, to: stored.recipient, reason };
}

/** Its slow step follows the write, so that tests which arrive together are counted one by one. */
export const testHandler: Handler = {
  operation: messaging.sendTest,
  run: (input, { runtime, caller }) => sendTest(runtime, caller as Caller, input as Test),
};
