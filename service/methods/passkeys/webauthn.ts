// All that speaks WebAuthn. The library is large, so it is loaded on first use and not at start-up.
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { ceremonyMinutes } from '#contract/methods/passkeys';
import { refusal } from '#contract/platform/core';
import { findUser, fullName } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import { minutes, type ReadContext } from '#service/platform/core';
import type { CeremonyRow } from './ceremony.ts';
import { passkeysOf, passkeyWithCredential, type Credential, type PasskeyRow } from './passkey.ts';

async function library() {
  // Its X.509 parser needs this first. The library's own import of it comes too late in a bundle,
  // where that parser is a shared chunk and so is loaded ahead of the library.
  await import('reflect-metadata');
  return import('@simplewebauthn/server');
}

const bytesOf = (base64url: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(Buffer.from(base64url, 'base64url'));

function expectations({ address }: ReadContext, ceremony: CeremonyRow) {
  return {
    expectedChallenge: ceremony.challenge,
    expectedOrigin: address.url,
    expectedRPID: new URL(address.url).hostname,
    requireUserVerification: ceremony.needsUnlocking === 1,
  };
}

export async function optionsFor(context: ReadContext, ceremony: CeremonyRow): Promise<object> {
  const { generateAuthenticationOptions, generateRegistrationOptions } = await library();
  const user = ceremony.userId === null ? undefined : await findUser(context, ceremony.userId);
  const held = (user ? await passkeysOf(context, user) : []).map(
    ({ credentialId, transports }) => ({
      id: credentialId,
      transports: transports.split(',').filter(Boolean),
    }),
  );
  const common = {
    rpID: expectations(context, ceremony).expectedRPID,
    challenge: bytesOf(ceremony.challenge),
    timeout: minutes(ceremonyMinutes),
  };
  if (ceremony.kind === 'get' || !user) {
    const userVerification = ceremony.needsUnlocking ? 'required' : 'preferred';
    return generateAuthenticationOptions({ ...common, allowCredentials: held, userVerification });
  }
  return generateRegistrationOptions({
    ...common,
    rpName: (await readCompany(context)).name,
    userID: new TextEncoder().encode(user.id),
    userName: user.userName,
    userDisplayName: fullName(user),
    excludeCredentials: held,
    authenticatorSelection: { residentKey: 'preferred', userVerification: 'preferred' },
  });
}

/** The library throws for whatever is wrong with an answer, and its reasons are not for the caller. */
async function orRefuse<Value>(check: () => Promise<Value | false | undefined>): Promise<Value> {
  const value = await check().catch(() => undefined);
  if (!value) throw refusal('passkeyRefused');
  return value;
}

export async function checkCreation(
  context: ReadContext,
  ceremony: CeremonyRow,
  text: string,
): Promise<Credential> {
  const { verifyRegistrationResponse } = await library();
  const { credential, credentialBackedUp, isBuiltIn } = await orRefuse(async () => {
    const response = JSON.parse(text) as RegistrationResponseJSON;
    const { registrationInfo } = await verifyRegistrationResponse({
      response,
      ...expectations(context, ceremony),
    });
    return (
      registrationInfo && {
        ...registrationInfo,
        isBuiltIn: response.authenticatorAttachment === 'platform',
      }
    );
  });
  const named = Array.isArray(credential.transports) ? credential.transports : [];
  // Some browsers say so only by the attachment.
  const transports = [...new Set([...(isBuiltIn ? ['internal'] : []), ...named])];
  return {
    credentialId: credential.id,
    publicKey: Buffer.from(credential.publicKey).toString('base64url'),
    counter: credential.counter,
    transports: transports
      .filter((name) => /^[a-z-]{1,20}$/.test(name))
      .slice(0, 8)
      .join(),
    isSynced: Number(credentialBackedUp),
  };
}

/** Gives the passkey that signed, with its new counter. */
export async function checkAssertion(
  context: ReadContext,
  ceremony: CeremonyRow,
  text: string,
): Promise<PasskeyRow> {
  const { verifyAuthenticationResponse } = await library();
  return orRefuse(async () => {
    const response = JSON.parse(text) as AuthenticationResponseJSON;
    const passkey = await passkeyWithCredential(context, String(response.id));
    if (!passkey || passkey.userId !== (ceremony.userId ?? passkey.userId)) return undefined;
    const publicKey = bytesOf(context.keyring.open(passkey.sealedKey, passkey.id));
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      response,
      credential: { id: passkey.credentialId, publicKey, counter: passkey.counter },
      ...expectations(context, ceremony),
    });
    return verified && { ...passkey, counter: authenticationInfo.newCounter };
  });
}
