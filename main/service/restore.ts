import type { FromEmbeddedService, ToEmbeddedService } from '#contract/hosting/desktop';
import { failureOf, refusal, Refusal } from '#contract/platform/core';
import { loadDataKey, type Profile } from '#native/keychain';
import type { LogFile } from '../log-file.ts';
import { bundlePath } from '../paths.ts';
import { Supervisor } from '../supervisor.ts';

interface Surroundings {
  profile: Profile;
  log: LogFile;
  withServiceStopped: (work: () => Promise<void>) => Promise<void>;
}

/**
 * Restores in a process of its own. The service is stopped only when that process asks, so a wrong
 * password is refused on a screen that is still there.
 */
export async function restoreInChild(
  order: Extract<ToEmbeddedService, { kind: 'restore' }>,
  { profile, log, withServiceStopped }: Surroundings,
): Promise<void> {
  const end = Promise.withResolvers<undefined>();
  let replacing: Promise<void> | undefined;

  function heed(message: FromEmbeddedService): void {
    if (message.kind === 'restored') end.resolve(undefined);
    if (message.kind === 'failed') end.reject(new Refusal(message.failure));
    if (message.kind === 'needsDataKey')
      loadDataKey(profile, message).then(
        (key) => child.send({ kind: 'dataKey', key }),
        (error: unknown) => child.send({ kind: 'noDataKey', failure: failureOf(error) }),
      );
    if (message.kind === 'needsDatabase')
      replacing = withServiceStopped(() => {
        child.send({ kind: 'databaseFree' });
        return end.promise;
      }).catch(end.reject);
  }

  const child: Supervisor<ToEmbeddedService, FromEmbeddedService> = new Supervisor({
    name: 'Lanyard restore',
    script: bundlePath('service/index.js'),
    log,
    onStart: () => child.send(order),
    onMessage: heed,
    onExit() {
      end.reject(refusal('serviceCrashed'));
      return false;
    },
  });
  child.start();
  try {
    await end.promise;
  } finally {
    await child.stop();
    await replacing;
  }
}
