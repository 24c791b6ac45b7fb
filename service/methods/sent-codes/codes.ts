import type { Channel } from '#contract/people/messaging';
import { resendSeconds, withoutSpaces, type Prompt } from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import { isSameSecret, randomDigits, type WriteContext } from '#service/platform/core';
import {
  openPrompt,
  promptsOf,
  secretOf,
  setPromptState,
  stateOf,
  type Occasion,
  type Rejection,
} from '#service/sign-in/factors';

const mostWrongTries = 5;

/** Stores a new code. The caller sends it. */
export async function newCode(
  context: WriteContext,
  user: UserRow,
  occasion: Occasion,
  { channel, lastsSeconds }: { channel: Channel; lastsSeconds: number },
): Promise<{ code: string; prompt: Prompt }> {
  const code = randomDigits(6);
  const what = { factor: channel, secret: code, lastsSeconds, restSeconds: resendSeconds };
  return { code, prompt: await openPrompt(context, user, occasion, what) };
}

/** Uses up the code that was last sent for this occasion, if the answer is that code. */
export async function takeCode(
  context: WriteContext,
  user: UserRow,
  { channel, occasionKey, answer }: { channel: Channel; occasionKey: string; answer: string },
): Promise<Rejection | null> {
  const prompt = await promptsOf(context, user.id)
    .where('occasionKey', '=', occasionKey)
    .where('factor', '=', channel)
    .where('state', '!=', 'withdrawn')
    .executeTakeFirst();
  if (!prompt) return 'promptExpired';
  const isRight = isSameSecret(withoutSpaces(answer), secretOf(context, prompt) ?? '');
  if (prompt.state === 'used') return isRight ? 'codeUsed' : 'promptExpired';
  if (stateOf(prompt, context.now) !== 'waiting') return 'promptExpired';

  const wrongTries = prompt.wrongTries + 1;
  const afterWrong = {
    wrongTries,
    state: wrongTries < mostWrongTries ? 'waiting' : 'withdrawn',
  } as const;
  await setPromptState(context, prompt, isRight ? { state: 'used' } : afterWrong);
  return isRight ? null : 'wrongAnswer';
}
