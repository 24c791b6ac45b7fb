import { message as words } from '#contract/platform/core';
import { findUser, subjectOf } from '#service/people/users';
import { reachOf } from '#service/platform/companies';
import { minutes, serviceActor, type ReadContext, type Runtime } from '#service/platform/core';
import { carry, Undelivered } from './carriers/index.ts';
import type { Content, MessageRow } from './message.ts';
import { readProvider } from './provider.ts';

export type ClaimedMessage = MessageRow & { companyId: string };

/** Well over the longest try, so that only an instance that has died loses its claim. */
export const claimLastsMs = minutes(1);

/** After each failed try. The first are short, because someone is waiting for a code. */
const restSeconds = [5, 15, 45, 120, 300, 900, 3600, 3 * 3600, ...Array<number>(3).fill(6 * 3600)];

async function tryOnce(
  context: ReadContext,
  message: MessageRow,
  stopping: AbortSignal | undefined,
): Promise<Undelivered | undefined> {
  const { id, channel, recipient: to, sealedContent, reason } = message;
  const isLate =
    message.usefulUntil < context.now && (message.kind !== 'test' || message.tries > 1);
  if (isLate || !sealedContent)
    return new Undelivered(reason ?? words('messaging', 'tooLate'), 'permanent');
  const stored = await readProvider(context, channel);
  if (!stored) return new Undelivered(words('messaging', 'providerGone'), 'permanent');

  const content = JSON.parse(context.keyring.open(sealedContent, id)) as Content;
  return carry(
    stored,
    { ...content, id, channel, to, now: context.now, reach: await reachOf(context) },
    stopping,
  );
}

/** Tries a claimed message, with no transaction open, and stores how that went. Null is success. */
export async function deliver(
  runtime: Runtime,
  message: ClaimedMessage,
  stopping?: AbortSignal,
): Promise<string | null> {
  const caller = { companyId: message.companyId, actor: serviceActor };
  const failure = await tryOnce(runtime.read(caller), message, stopping);
  const reason = failure?.message ?? null;

  await runtime.transact(caller, 'messageUndelivered', async (context) => {
    const { db, now } = context;
    const dueAt = now + (restSeconds[message.tries - 1] ?? Infinity) * 1000;
    const willRetry = failure?.nature === 'passing' && dueAt <= message.usefulUntil;
    const ended = { sealedContent: null, dueAt: null, endedAt: now };
    const { numUpdatedRows } = await db
      .updateTable('messages')
      .set(willRetry ? { reason, dueAt } : { reason, ...ended, state: failure ? 'failed' : 'sent' })
      .where('id', '=', message.id)
      .where('tries', '=', message.tries)
      .executeTakeFirst();
    if (!failure || willRetry || !message.userId || !numUpdatedRows) return;
    context.audit({
      subject: subjectOf(await findUser(context, message.userId)),
      detail: { channel: message.channel, template: message.kind, problem: reason },
    });
  });
  return reason;
}
