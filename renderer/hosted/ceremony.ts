import {
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser';
import { passkeys } from '#contract/methods/passkeys';
import { refusal, type OutputOf } from '#contract/platform/core';
import { callService } from './call-service.ts';

/** Has the browser make or use a passkey, and gives the service's one-time code for that. */
export async function runCeremony(ticket: string): Promise<OutputOf<typeof passkeys.respond>> {
  const { kind, options } = await callService(passkeys.options, { ticket });
  const asking =
    kind === 'create'
      ? startRegistration({
          optionsJSON: JSON.parse(options) as PublicKeyCredentialCreationOptionsJSON,
        })
      : startAuthentication({
          optionsJSON: JSON.parse(options) as PublicKeyCredentialRequestOptionsJSON,
        });
  const response = await asking.catch((error: unknown) => {
    throw refusal(
      error instanceof Error && error.name === 'InvalidStateError'
        ? 'passkeyTaken'
        : 'passkeyCancelled',
    );
  });
  return callService(passkeys.respond, { ticket, response: JSON.stringify(response) });
}

export const cancelCeremony = (): void => WebAuthnAbortService.cancelCeremony();
