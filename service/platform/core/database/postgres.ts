import { PostgresDialect, type Dialect } from 'kysely';
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { postgresDriver } from './postgres-driver.ts';
import type { OpenChannel } from './tables.ts';

const channelName = 'lanyard_commits';
const reconnectMs = 1000;

const connectionTo = (connectionString: string): pg.ClientConfig => ({
  connectionString,
  application_name: 'lanyard',
  connectionTimeoutMillis: 10_000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
});

function dialectAt(url: string): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    ...connectionTo(url),
    types,
    pipeline: true,
    // A new connection has to prepare its statements again.
    idleTimeoutMillis: 300_000,
  });

  // An error event with no listener ends the process. The query that is hit reports it anyway.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => {
    client.on('error', () => undefined);
    // An instance that freezes or is cut off in mid-write would otherwise keep its locks.
    client.query("set idle_in_transaction_session_timeout = '60s'").catch(() => undefined);
  });
  const dialect = new PostgresDialect({ pool });
  dialect.createDriver = () => postgresDriver(pool);
  return dialect;
}

/** LISTEN and NOTIFY, on a connection of their own that comes back after the database does. */
function channelAt(url: string): OpenChannel {
  return (hear) => {
    const sender = randomUUID();
    let client: pg.Client | undefined;
    let isListening = false;
    let timer: NodeJS.Timeout | undefined;

    function listen(): void {
      const own = (client = new pg.Client(connectionTo(url)));
      const lose = (): void => {
        if (client !== own) return;
        [client, isListening] = [undefined, false];
        own.end().catch(() => undefined);
        timer = setTimeout(listen, reconnectMs);
      };
      own.on('error', lose).on('notification', ({ payload = '' }) => {
        const [from, news = ''] = payload.split(' ');
        if (from !== sender) hear(news);
      });
      own
        .connect()
        .then(() => own.query(`listen ${channelName}`))
        .then(() => (isListening = client === own), lose);
    }
    listen();

    return {
      async tell(news) {
        if (isListening)
          await client
            ?.query('select pg_notify($1, $2)', [channelName, `${sender} ${news}`])
            .catch(() => undefined);
      },
      async close() {
        const last = client;
        [client, isListening] = [undefined, false];
        clearTimeout(timer);
        await last?.end().catch(() => undefined);
      },
    };
  };
}

export function postgresAt(url: string): { dialect: Dialect; openChannel: OpenChannel } {
  return { dialect: dialectAt(url), openChannel: channelAt(url) };
}
