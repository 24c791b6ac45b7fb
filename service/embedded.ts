// The service as the console runs it: a child process that main starts, keys and stops by message.
import { pino } from 'pino';
import type { FromEmbeddedService, ToEmbeddedService } from '#contract/hosting/desktop';
import { failureOf, isRefusal, Refusal } from '#contract/platform/core';
import { commandActor } from './platform/core/index.ts';
import { openService } from './open.ts';
import { restoreBackup } from './maintenance.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: ToEmbeddedService }) => void): void;
  postMessage(message: FromEmbeddedService): void;
}

const { parentPort } = process as unknown as { parentPort: ParentPort };
const log = pino();

function received<Kind extends ToEmbeddedService['kind']>(
  kind: Kind,
): Promise<Extract<ToEmbeddedService, { kind: Kind }>> {
  return new Promise((resolve) => {
    parentPort.on('message', ({ data }) => {
      if (data.kind === kind) resolve(data as Extract<ToEmbeddedService, { kind: Kind }>);
    });
  });
}

type Order<Kind> = Extract<ToEmbeddedService, { kind: Kind }>;

async function dataKey({ dataExists }: { dataExists: boolean }): Promise<Uint8Array> {
  const answer = Promise.race([received('dataKey'), received('noDataKey')]);
  parentPort.postMessage({ kind: 'needsDataKey', dataExists });
  const given = await answer;
  if (given.kind === 'noDataKey') throw new Refusal(given.failure);
  return given.key;
}

async function restore({
  databaseFile,
  databaseUrl,
  by,
  ...order
}: Order<'restore'>): Promise<void> {
  await restoreBackup({
    ...order,
    database: { file: databaseFile, url: databaseUrl },
    dataKey,
    actor: commandActor(by),
    now: Date.now(),
    async stopService() {
      const free = received('databaseFree');
      parentPort.postMessage({ kind: 'needsDatabase' });
      await free;
    },
  });
  parentPort.postMessage({ kind: 'restored' });
}

const stopped = received('stop');

async function serve({
  databaseFile,
  databaseUrl,
  port,
  launchSecret,
}: Order<'start'>): Promise<void> {
  const service = await openService({
    database: { file: databaseFile, url: databaseUrl },
    dataKey,
  });
  try {
    const server = await service.listen({ listen: '127.0.0.1', port, launchSecret, log });
    parentPort.postMessage({ kind: 'listening', port: server.port });
    await stopped;
    await server.close();
  } finally {
    await service.close();
  }
  process.exit(0);
}

Promise.race([received('start').then(serve), received('restore').then(restore)]).catch(
  (error: unknown) => {
    if (!isRefusal(error))
      log.fatal({ stack: error instanceof Error ? error.stack : String(error) }, 'could not go on');
    parentPort.postMessage({ kind: 'failed', failure: failureOf(error) });
  },
);
