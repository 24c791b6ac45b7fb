import { message } from '#contract/platform/core';
import type { StoredProvider } from '../provider.ts';
import { Undelivered, type Parcel } from './carrier.ts';
import { sendBySmtp } from './smtp.ts';
import { sendByTwilio } from './twilio.ts';
import { sendByWebhook } from './webhook.ts';

export { Undelivered };

const longestTrySeconds = 15;
const longestReason = 300;

/** A provider may quote what it was sent, and its reason goes into the report and the audit log. */
function withoutSecrets(reason: string, secrets: string[]): string {
  const linkTokens = secrets.flatMap((secret) => secret.match(/[\w-]{16,}/g) ?? []);
  return [...secrets, ...linkTokens]
    .filter(Boolean)
    .reduce((text, secret) => text.replaceAll(secret, '…'), reason)
    .replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ')
    .trim()
    .slice(0, longestReason);
}

function dispatch({ provider, secret }: StoredProvider, parcel: Parcel, signal: AbortSignal) {
  switch (provider.kind) {
    case 'smtp':
      return sendBySmtp(provider, secret, parcel, signal);
    case 'twilio':
      return sendByTwilio(provider, secret, parcel, signal);
    case 'webhook':
      return sendByWebhook(provider, secret, parcel, signal);
  }
}

/** Hands a parcel to the provider, and gives what went wrong, if anything did. */
export async function carry(
  stored: StoredProvider,
  parcel: Parcel,
  stopping: AbortSignal | undefined,
): Promise<Undelivered | undefined> {
  const timeLimit = AbortSignal.timeout(longestTrySeconds * 1000);
  try {
    await dispatch(stored, parcel, AbortSignal.any(stopping ? [timeLimit, stopping] : [timeLimit]));
    return undefined;
  } catch (error) {
    if (timeLimit.aborted || stopping?.aborted) {
      const key = timeLimit.aborted ? 'noAnswer' : 'interrupted';
      return new Undelivered(message('messaging', key, { seconds: longestTrySeconds }), 'passing');
    }
    if (!(error instanceof Undelivered)) throw error;
    const reason = withoutSecrets(error.message, [...parcel.secrets, stored.secret]);
    return new Undelivered(reason, error.nature);
  }
}
