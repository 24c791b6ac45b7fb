// Between the library and the hosted page, on the way there and on the way back.
import type { FastifyReply } from 'fastify';
import type Provider from 'oidc-provider';
import type { Interaction, InteractionResults } from 'oidc-provider';
import { refusal, Refusal } from '#contract/platform/core';
import type { Decide } from '#service/sign-in/decision';
import { factorsOfSession, insertSession } from '#service/sign-in/sessions';
import { sendTo, type Arrival, type BrowserRequest } from '../arrival.ts';
import { beginSignOn, redeem } from '../sign-on.ts';
import { methodsOf } from './claims.ts';
import { findClient } from './client.ts';

type Return = Arrival & { decide: Decide };

function earliestSignIn({ prompt, max_age: maxAge }: Interaction['params'], now: number): number {
  if (/login|select_account/.test(String(prompt))) return now;
  return maxAge === undefined ? 0 : Math.max(0, now - Number(maxAge) * 1000);
}

async function resultOf(
  provider: Provider,
  { runtime, context, decide }: Return,
  { params }: Interaction,
  { code, url }: { code: string; url: string },
): Promise<InteractionResults> {
  const begun = await runtime.transact(context, undefined, async (writing) => {
    const { application, purpose, session, person, delegate } = await redeem(writing, decide, code);
    if (purpose.url !== url) throw refusal('signOnExpired');
    const { id } = await insertSession(writing, delegate ?? person, {
      ...{ applicationId: application.id, parentId: session.id, opensLanyard: 0 },
      ...{ factors: session.factors, expiresAt: session.expiresAt },
      actingForId: delegate && person.id,
    });
    return { grantId: id, accountId: person.id, session };
  });
  if (begun instanceof Refusal) throw begun;

  const { grantId, accountId, session } = begun;
  // The company has given the person this application, so they are not asked to consent.
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.jti = grantId;
  grant.addOIDCScope(typeof params.scope === 'string' ? params.scope : '');
  await grant.save();
  const [amr, ts] = [methodsOf(factorsOfSession(session)), Math.floor(session.startedAt / 1000)];
  return {
    login: { accountId, amr, ts, remember: false },
    consent: { grantId },
    select_account: {},
  };
}

export async function interact(
  provider: Provider,
  arrival: Return,
  request: BrowserRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const { context, field } = arrival;
  // By a cookie, which only the browser that the application sent has.
  const interaction = await provider
    .interactionDetails(request.raw, reply.raw)
    .catch(() => Promise.reject(refusal('signOnExpired')));
  const application = await findClient(context, interaction.params.client_id);
  if (!application) throw refusal('applicationUnknown');
  const finish = async (result: InteractionResults): Promise<FastifyReply> =>
    sendTo(reply, await provider.interactionResult(request.raw, reply.raw, result));

  // Someone has signed in, and the application had asked for someone else.
  if (interaction.lastSubmission) return finish({ error: 'login_required' });
  const [url, code] = [`${provider.issuer}/interaction/${interaction.uid}`, field('code')];
  if (code) return finish(await resultOf(provider, arrival, interaction, { code, url }));
  const notBefore = earliestSignIn(interaction.params, context.now);
  return sendTo(reply, await beginSignOn(context, application, { kind: 'oidc', url }, notBefore));
}
