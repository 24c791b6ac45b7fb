// The library's own sign-out ends the library's session, and Lanyard keeps none there.
import { decodeJwt } from 'jose';
import type Provider from 'oidc-provider';
import { refusal, z } from '#contract/platform/core';
import { settingsOfKind } from '#service/access/applications';
import type { Arrival } from '../arrival.ts';
import { beginSignOn } from '../sign-on.ts';
import { findClient } from './client.ts';

const hintSchema = z.object({
  aud: z.string(),
  sub: z.string(),
  sid: z.string(),
  act: z.object({ sub: z.string() }).optional(),
});

/** Undefined for one that Lanyard did not sign, or signed with a key that it has since deleted. */
async function readHint(provider: Provider, token: string) {
  try {
    const client = await provider.Client.find(String(decodeJwt(token).aud));
    return client && hintSchema.parse((await provider.IdToken.validate(token, client)).payload);
  } catch {
    return undefined;
  }
}

/** Returns the address of the hosted page, which has the session's cookie. */
export async function beginSignOut(
  provider: Provider,
  { context, field }: Arrival,
): Promise<string> {
  const hint = await readHint(provider, field('id_token_hint') ?? '');
  const application = await findClient(context, hint?.aud ?? field('client_id'));
  const [asked, state] = [field('post_logout_redirect_uri'), field('state')];
  const allowed = application ? settingsOfKind(application, 'oidc').postLogoutRedirectUris : [];
  if ((state?.length ?? 0) > 2000) throw refusal('oidcRequestRefused');

  // An address that is not registered is not followed, and the person is signed out all the same.
  const url = asked && allowed.includes(asked) ? new URL(asked) : undefined;
  if (state) url?.searchParams.set('state', state);
  return beginSignOn(context, application, {
    kind: 'signOut',
    url: url?.href ?? null,
    hint: hint ? { userId: hint.act?.sub ?? hint.sub, sessionId: hint.sid } : null,
  });
}
