import { KeyObject, randomBytes, webcrypto, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';

const algorithm = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
};

const newKeyPair = () => webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);

const pemOf = (key: webcrypto.CryptoKey): string =>
  KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString();

/** RSA, which every application can verify. In PEM. */
export async function newPrivateKey(): Promise<string> {
  return pemOf((await newKeyPair()).privateKey);
}

interface CertificateOrder {
  commonName: string;
  notBefore: number;
  notAfter: number;
  /** For a TLS server. */
  hostNames?: string[];
}

/** A new key, and a certificate that it has signed itself. Both in PEM. */
export async function newCertificate({
  commonName,
  notBefore,
  notAfter,
  hostNames = [],
}: CertificateOrder): Promise<{ key: string; certificate: string }> {
  // The library needs this loaded before it is.
  await import('reflect-metadata');
  const x509 = await import('@peculiar/x509');
  const keys = await newKeyPair();
  const names = hostNames.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }) as const);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    serialNumber: `1${randomBytes(16).toString('hex').slice(1)}`,
    name: [{ CN: [commonName.slice(0, 64)] }],
    notBefore: new Date(notBefore),
    notAfter: new Date(notAfter),
    signingAlgorithm: algorithm,
    keys: keys as CryptoKeyPair,
    extensions: names.length > 0 ? [new x509.SubjectAlternativeNameExtension(names)] : [],
  });
  return { key: pemOf(keys.privateKey), certificate: `${certificate.toString('pem')}\n` };
}

/** Takes PEM, or the bare base64 that metadata holds. */
export function readCertificate(text: string): X509Certificate | undefined {
  try {
    return new X509Certificate(text.includes('-----') ? text : Buffer.from(text, 'base64'));
  } catch {
    return undefined;
  }
}
