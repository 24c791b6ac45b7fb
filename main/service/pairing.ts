// A shared desk signs its own certificate. A console trusts it once a person has compared its fingerprint.
import { session, type Certificate, type Session } from 'electron';
import { randomUUID, X509Certificate } from 'node:crypto';
import { groupedFingerprint, sharedDeskName } from '#contract/platform/server';

const [accepted, refused] = [0, -2];

const fingerprintOf = ({ data }: Certificate): string =>
  groupedFingerprint(new X509Certificate(data).fingerprint256);

/** Chromium remembers each verdict, so every rule has a session of its own. */
function sessionThatAccepts(name: string, accepts: (offered: Certificate) => boolean): Session {
  const own = session.fromPartition(name, { cache: false });
  own.setCertificateVerifyProc(({ certificate }, decide) =>
    decide(accepts(certificate) ? accepted : refused),
  );
  return own;
}

/** It accepts that one certificate, and no other, whoever has signed it. */
export function pinnedTo(fingerprint: string): Session {
  return sessionThatAccepts(
    `paired ${fingerprint}`,
    (offered) => fingerprintOf(offered) === fingerprint,
  );
}

/** Looks at the certificate and breaks off, so that no request is sent. */
export async function sharedDeskFingerprint(address: string): Promise<string | undefined> {
  let fingerprint: string | undefined;
  const looking = sessionThatAccepts(`pairing ${randomUUID()}`, (offered) => {
    if (offered.subjectName === sharedDeskName) fingerprint = fingerprintOf(offered);
    return false;
  });
  await looking.fetch(address, { signal: AbortSignal.timeout(10_000) }).catch(() => undefined);
  return fingerprint;
}
