import { execFileSync } from 'node:child_process';

/** One for 127.0.0.1 that signs itself, and so is its own authority. */
export function newCertificate() {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2
    -subj /CN=Harbour -addext subjectAltName=IP:127.0.0.1 -keyout -`;
  const pem = execFileSync('openssl', request.split(/\s+/), { encoding: 'utf8', stdio: 'pipe' });
  const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return { key, cert };
}
