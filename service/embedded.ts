// The service as the console runs it: a child process that main starts, keys and stops by message.
import { pino } from 'pino';
import { failureOf, isRefusal } from '../contract/core/index.ts';
import type { FromEmbeddedService, ToEmbeddedService } from '../contract/desktop/index.ts';
import { openService } from './open.ts';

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

async function serve(): Promise<void> {
  const [started, keyed, stopped] = [received('start'), received('dataKey'), received('stop')];
  const { databaseFile, databaseUrl, port, launchSecret } = await started;
  const service = await openService({
    database: { file: databaseFile, url: databaseUrl },
    async dataKey({ dataExists }) {
      parentPort.postMessage({ kind: 'needsDataKey', dataExists });
      return (await keyed).key;
    },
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

serve().catch((error: unknown) => {
  if (!isRefusal(error))
    log.fatal({ stack: error instanceof Error ? error.stack : String(error) }, 'could not start');
  parentPort.postMessage({ kind: 'failed', failure: failureOf(error) });
});
