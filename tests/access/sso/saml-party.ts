// What a SAML application does with Lanyard's answer, and a second opinion from xmlsec1.
import { SAML } from '@node-saml/node-saml';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram, skipReason } from '#tests/rigs/programs.ts';

export const noXmlsec = skipReason(findProgram('xmlsec1'), 'xmlsec1');

export function serviceProvider({ signOnUrl, entityId, key }, settings, options) {
  return new SAML({
    issuer: settings.entityId,
    callbackUrl: settings.consumerUrls[0],
    entryPoint: signOnUrl,
    idpIssuer: entityId,
    idpCert: key.certificate,
    wantAssertionsSigned: true,
    wantAuthnResponseSigned: true,
    validateInResponseTo: 'ifPresent',
    signatureAlgorithm: 'sha256',
    digestAlgorithm: 'sha256',
    ...options,
  });
}

/** Whether the signature of the assertion itself is good. */
export function xmlsecVerifies(xml, certificate) {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-saml-'));
  writeFileSync(path.join(folder, 'response.xml'), xml);
  writeFileSync(path.join(folder, 'lanyard.pem'), certificate);
  const signature = "//*[local-name()='Assertion']/*[local-name()='Signature']";
  const command = `--verify --pubkey-cert-pem lanyard.pem --enabled-key-data key-name
    --id-attr:ID urn:oasis:names:tc:SAML:2.0:assertion:Assertion --node-xpath ${signature} response.xml`;
  const { status } = spawnSync('xmlsec1', command.split(/\s+/), { cwd: folder });
  rmSync(folder, { recursive: true });
  return status === 0;
}
