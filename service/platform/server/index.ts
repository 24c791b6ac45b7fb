import type { AddressInfo } from 'node:net';
import { productVersion, refusal } from '#contract/platform/core';
import { isOlder, server } from '#contract/platform/server';
import type { Feature, Parts, Shared } from '#service/feature';
import {
  handle,
  handleInParts,
  handleOpen,
  type Protocol,
  type SwitchedListener,
} from '#service/platform/core';
import { clockAttention, clockHandlers } from './clock.ts';
import { failedTasksAttention, listFailedTasks } from './failed-tasks.ts';
import { describeServer } from './health.ts';
import { Presence, reportEveryMs } from './instances.ts';
import {
  describeSharing,
  prepareSharing,
  sealedDeskKeys,
  sharingListener,
  sharingSetting,
} from './sharing.ts';

export { clockMends } from './clock-mends.ts';

function start({ runtime: { clockWatch } }: Shared): Parts {
  let presence: Presence | undefined;
  let sharing: SwitchedListener | undefined;
  let certificate = '';

  const protocol: Protocol = (scope, { runtime, options: { log, tls, launchSecret } }) => {
    certificate = tls?.cert.toString() ?? '';
    if (launchSecret) sharing = sharingListener(runtime, scope.routing.bind(scope), log);

    let keeping = Promise.resolve();
    const keepUp = (): void => {
      // Requests and the readiness route already say when the database is away.
      keeping = keeping.then(() => presence?.report()).catch(() => undefined);
      void sharing?.follow();
    };
    const timer = setInterval(keepUp, reportEveryMs).unref();
    scope.server.once('listening', () => {
      presence = new Presence(runtime, (scope.server.address() as AddressInfo).port);
      keepUp();
    });
    scope.addHook('onClose', async () => {
      clearInterval(timer);
      await Promise.all([sharing?.close(), keeping]);
      await presence?.leave().catch(() => undefined);
    });
  };

  return {
    workers: { server: async (runtime) => void (await runtime.clockWatch.look()) },
    attention: [clockAttention(clockWatch), failedTasksAttention],
    protocols: [protocol],
    handlers: [
      ...clockHandlers,
      handle(server.details, async (_, context) =>
        describeServer(context, {
          certificate,
          instances: (await presence?.list(context)) ?? [],
          sharing: sharing ? await describeSharing(context, sharing) : null,
        }),
      ),
      handle(server.failedTasks, async (_, context) => ({ rows: await listFailedTasks(context) })),
      handle(server.updateNotice, ({ consoleVersion = productVersion }) =>
        Promise.resolve({
          serviceVersion: productVersion,
          isConsoleBehind: isOlder(consoleVersion, productVersion),
        }),
      ),
      handleInParts(server.share, async (input, { runtime, caller }) => {
        await runtime.prepareAndWrite(caller, server.share.audit, (context) =>
          sharing ? prepareSharing(input, context) : Promise.reject(refusal('notADesk')),
        );
        await sharing?.follow();
      }),
      handleOpen(server.isShared, async (_, { runtime }) => ({
        isOn: (await sharingSetting(runtime.installation))?.isOn === 1,
      })),
    ],
  };
}

export const serverFeature: Feature = {
  tables: { instances: 'none', sharedDesks: 'later' },
  sealedColumns: [sealedDeskKeys],
  start,
};
