import type { Authenticator } from '../pipeline.ts';
import type { JobKind } from './job.ts';

/** No token is the service's. This says only which jobs it may run when it starts them by itself. */
export function serviceAuthenticator(kinds: JobKind[]): Authenticator {
  return {
    prefix: 'lyd_service_',
    actorKind: 'service',
    find: () => Promise.resolve(undefined),
    permissionsOf: () => Promise.resolve(kinds.map(({ permission }) => permission)),
  };
}
