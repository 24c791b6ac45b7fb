import { InvalidArgumentError, Option, type Command } from 'commander';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { pino } from 'pino';
import { isLoopback, productVersion, z } from '#contract/platform/core';
import { openLocalService } from '../local-service.ts';
import { explain, wholeNumber } from '../terminal.ts';

interface ServeOptions {
  port: number;
  listen: string;
  publicUrl?: string;
  trustProxy?: string[];
  allowLocalTargets?: boolean;
  allowTargets?: string[];
  metricsFrom?: string[];
  logLevel: string;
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
      'let hosted customers name any address, and not only public ones',
    )
    .addOption(
      new Option(
        '--allow-targets <addresses>',
        'the private addresses or ranges that hosted customers may name, with commas between',
      )
        .env('LANYARD_ALLOW_TARGETS')
        .argParser((value) => (value.trim() ? addresses(value) : [])),
    )
    .option('--tls-cert <file>', 'a certificate chain in PEM')
    .option('--tls-key <file>', 'its private key in PEM')
    .option(
      '--metrics-from <addresses>',
      'who may read /metrics, with commas between (default: this machine)',
      addresses,
    )
    .addOption(
      new Option('--log-level <level>', 'the least that is logged')
        .choices(['debug', 'info', 'warn', 'error'])
        .default('info'),
    )
    .option('--json', 'accepted for uniformity; the output is the same')
    .action(async (options: ServeOptions) => {
      const { port, listen, publicUrl } = options;
      const tls = readTls(options);
      const stopRequested = new Promise((resolve) =>
        ['SIGINT', 'SIGTERM'].forEach((signal) => process.once(signal, resolve)),
      );
      const log = pino({ level: options.logLevel }, process.stderr);
      const service = await openLocalService();
      try {
        const server = await service.listen({
          port,
          listen,
          publicUrl,
          trustedProxies: options.trustProxy,
          allowsLocalTargets: options.allowLocalTargets ?? options.allowTargets,
          tls,
          log,
          metricsFrom: options.metricsFrom ?? ['127.0.0.0/8', '::1'],
        });
        if (!tls && !isLoopback(listen) && !options.trustProxy)
          log.warn(
            'This is plain HTTP. Put a TLS proxy in front: consoles on other computers use only HTTPS.',
          );
        process.stdout.write(`listening on ${server.url}\n`);
        log.info({ url: server.url, version: productVersion }, 'started');
        log.info({ signal: await stopRequested }, 'stopping');
        await server.close();
        log.info('stopped');
      } finally {
        await service.close();
      }
    });
}
