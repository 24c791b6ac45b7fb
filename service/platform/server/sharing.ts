import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import { hostname, networkInterfaces } from 'node:os';
import type { Logger } from 'pino';
import { message, refusal, type ParsedInputOf } from '#contract/platform/core';
import {
  groupedFingerprint,
  sharedDeskName,
  usualSharingPort,
  type server,
  type Sharing,
} from '#contract/platform/server';
import {
  anonymous,
  changesBetween,
  days,
  newCertificate,
  readCertificate,
  sealedColumn,
  SwitchedListener,
  type Commit,
  type InstallationDb,
  type ReadContext,
  type Runtime,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Only the company that runs the installation has one. */
    sharedDesks: { isOn: number; port: number; sealedKey: string; certificate: string };
  }
}

const keyOwner = 'shared desk';

export const sharingSetting = (installation: InstallationDb) =>
  installation.selectFrom('sharedDesks').selectAll().executeTakeFirst();

const fingerprintOf = (certificate: string | undefined): string | null =>
  certificate ? groupedFingerprint(readCertificate(certificate)?.fingerprint256 ?? '') : null;

/** A second way into the same service: over TLS, on every interface. */
export function sharingListener(
  runtime: Runtime,
  answer: RequestListener,
  log: Logger,
): SwitchedListener {
  return new SwitchedListener(async () => {
    const row = await sharingSetting(runtime.installation);
    if (!row?.isOn) return undefined;
    const { companyId, port, certificate, sealedKey } = row;
    const key = runtime.read({ companyId, actor: anonymous }).keyring.open(sealedKey, keyOwner);
    const tls = { key, cert: certificate, handshakeTimeout: 10_000, keepAliveTimeout: 72_000 };
    return { port, certificate, address: undefined, create: () => createServer(tls, answer) };
  }, log);
}

export async function describeSharing(
  { installation }: ReadContext,
  listener: SwitchedListener,
): Promise<Sharing> {
  await listener.follow();
  const { isOn, port = usualSharingPort, certificate } = (await sharingSetting(installation)) ?? {};
  const numbers = Object.values(networkInterfaces())
    .flatMap((list) => list ?? [])
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map(({ address }) => address);
  return {
    isOn: isOn === 1,
    port,
    addresses: isOn ? [hostname(), ...numbers].map((host) => `${host}:${port}`) : [],
    fingerprint: fingerprintOf(certificate),
    problem: listener.problem && message('serverConcerns', 'sharingPort', listener.problem),
  };
}

async function makeCertificate({ now, keyring }: ReadContext) {
  const { key, certificate } = await newCertificate({
    commonName: sharedDeskName,
    notBefore: now - days(1),
    notAfter: now + days(20 * 365),
  });
  return { certificate, sealedKey: keyring.seal(key, keyOwner) };
}

/** The certificate outlives a switching off, so that paired consoles come back by themselves. */
export async function prepareSharing(
  input: ParsedInputOf<typeof server.share>,
  context: ReadContext,
): Promise<Commit<object>> {
  // Whoever did this from another console would cut off their own answer, and could not undo it.
  if (!context.request?.fromLauncher) throw refusal('sharingFromAfar');
  const before = await sharingSetting(context.installation);
  const { certificate, sealedKey } =
    before && !input.newCertificate ? before : await makeCertificate(context);
  const { isOn, port = before?.port ?? usualSharingPort } = input;
  return async ({ db, audit }) => {
    await db.deleteFrom('sharedDesks').execute();
    const row = { isOn: Number(isOn), port, certificate, sealedKey };
    await db.insertInto('sharedDesks').values(row).execute();
    const was = {
      listening: before?.isOn === 1,
      port: before?.port ?? null,
      fingerprint: fingerprintOf(before?.certificate),
    };
    const fingerprint = fingerprintOf(certificate);
    audit({ changes: changesBetween(was, { listening: isOn, port, fingerprint }) });
    return {};
  };
}

export const sealedDeskKeys = sealedColumn(
  'sharedDesks',
  'sealedKey',
  ['companyId'],
  () => keyOwner,
);
