import type { Channel, Provider, ProviderOf } from '#contract/people/messaging';
import { isRefusal, message } from '#contract/platform/core';
import type { Reach } from '#service/platform/core';
import type { Content } from '../message.ts';

export interface Parcel extends Content {
  id: string;
  channel: Channel;
  to: string;
  now: number;
  reach: Reach;
}

/** Resolves once the provider has accepted the parcel. */
export type Carrier<Kind extends Provider['kind']> = (
  provider: ProviderOf<Kind>,
  secret: string,
  parcel: Parcel,
  signal: AbortSignal,
) => Promise<void>;

/** Its message is the reason that an administrator reads. Only a passing failure is tried again. */
export class Undelivered extends Error {
  readonly nature: 'permanent' | 'passing';

  constructor(reason: string, nature: Undelivered['nature']) {
    super(reason);
    this.nature = nature;
  }
}

/** For a connection that failed before the provider could say anything. */
export function unreachable(host: string, error: unknown): Undelivered {
  if (isRefusal(error, 'addressNotAllowed')) return new Undelivered(error.message, 'permanent');
  const root = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const { message: text, code } = root as NodeJS.ErrnoException;
  const cause = text || (code ?? '');
  const key = /certificate/i.test(cause) ? 'untrusted' : 'unreachable';
  if (/wrong version number|packet length too long/i.test(cause))
    return new Undelivered(message('messaging', 'notTls', { host }), 'passing');
  return new Undelivered(
    message('messaging', key, { host, cause: cause.split(';')[0] ?? '' }),
    'passing',
  );
}
