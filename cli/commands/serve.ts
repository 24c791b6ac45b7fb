import { InvalidArgumentError, type Command } from 'commander';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { pino } from 'pino';
import { isLoopback, z } from '../../contract/core/index.ts';
import { openLocalService } from '../local-service.ts';
import { explain, warn, wholeNumber } from '../terminal.ts';

interface ServeOptions {
  port: number;
  listen: string;
  publicUrl?: string;
  trustProxy?: string[];
  allowLocalTargets?: boolean;
  tlsCert?: string;
  tlsKey?: string;
}

function webAddress(value: string): string {
  const url = URL.parse(value);
  if (/^https?:$/.test(url?.protocol ?? '') && url?.pathname === '/') return value;
  throw new InvalidArgumentError(
    'Give an address such as https://lanyard.hospital.org, with no path.',
  );
}

function addresses(value: string): string[] {
  const list = value.split(',').map((address) => address.trim());
  const address = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
  if (z.array(address).safeParse(list).success) return list;
  throw new InvalidArgumentError('Give IP addresses or ranges, such as 10.0.0.5,10.1.0.0/24.');
}

function readTls({ tlsCert, tlsKey }: ServeOptions): { cert: Buffer; key: Buffer } | undefined {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new Error('--tls-cert and --tls-key must be given together.');
  try {
    const tls = { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) };
    createSecureContext(tls);
    return tls;
  } catch (error) {
    throw new Error(`The TLS certificate and key cannot be used: ${explain(error)}`, {
      cause: error,
    });
  }
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the identity service, with JSON logs on standard error')
    .option('--port <number>', 'the port; 0 picks a free one', wholeNumber(0, 65535), 8470)
    .option('--listen <address>', 'the address to listen on', '127.0.0.1')
    .option('--public-url <url>', 'the address that consoles, browsers and phones use', webAddress)
    .option(
      '--trust-proxy <addresses>',
      'the proxies whose X-Forwarded-For counts, with commas between',
      addresses,
    )
    .option(
      '--allow-local-targets',
      "let hosted customers name this machine's or a link-local address",
    )
    .option('--tls-cert <file>', 'a certificate chain in PEM')
    .option('--tls-key <file>', 'its private key in PEM')
    .option('--json', 'accepted for uniformity; the output is the same')
    .action(async (options: ServeOptions) => {
      const { port, listen, publicUrl } = options;
      const tls = readTls(options);
      const stopRequested = new Promise((resolve) =>
        ['SIGINT', 'SIGTERM'].forEach((signal) => process.once(signal, resolve)),
      );
      const service = await openLocalService();
      try {
        const server = await service.listen({
          port,
          listen,
          publicUrl,
          trustedProxies: options.trustProxy,
          allowsLocalTargets: options.allowLocalTargets,
          tls,
          log: pino(process.stderr),
        });
        if (!tls && !isLoopback(listen))
          warn(
            'This is plain HTTP. Put a TLS proxy in front: consoles on other computers use only HTTPS.',
          );
        process.stdout.write(`listening on ${server.url}\n`);
        await stopRequested;
        await server.close();
      } finally {
        await service.close();
      }
    });
}
