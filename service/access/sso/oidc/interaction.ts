// Between the library and the hosted page, on the way there and on the way back.
import type { FastifyReply } from 'fastify';
import type Provider from 'oidc-provider';
import type { Interaction, InteractionResults } from 'oidc-provider';
import { refusal } from '#contract/platform/core';
import { type WriteContext } from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';
import { factorsOfSession, insertSession } from '#service/sign-in/sessions';
import { sendTo, type Arrival, type BrowserRequest } from '../arrival.ts';
import { beginSignOn, lockOfCode, redeem, type Granted } from '../sign-on.ts';
import { methodsOf } from './claims.ts';
import { findClient } from './client.ts';
import { visits } from './visit.ts';

type Return = Arrival & { decide: Decide };

function earliestSignIn({ prompt, max_age: maxAge }: Interaction['params'], now: number): number {
  if (/login|select_account/.test(String(prompt))) return now;
  return maxAge === undefined ? 0 : Math.max(0, now - Number(maxAge) * 1000);
}

async function finish(interaction: Interaction, result: InteractionResults): Promise<void> {
  interaction.result = result;
  await interaction.persist();
}

/** Opens the application's own session, which is its grant too. */
async function grantAccess(
  context: WriteContext,
  { provider, interaction }: { provider: Provider; interaction: Interaction },
  { application, session, person, delegate }: Granted,
): Promise<void> {
  const { id: grantId } = await insertSession(context, delegate ?? person, {
    ...{ applicationId: application.id, parentId: session.id, opensLanyard: 0 },
    ...{ factors: session.factors, expiresAt: session.expiresAt },
    actingForId: delegate && person.id,
  });
  // The company has given the person this application, so they are not asked to consent.
  const [accountId, { client_id: clientId, scope }] = [person.id, interaction.params];
  const grant = new provider.Grant({ accountId, clientId: String(clientId) });
  grant.jti = grantId;
  grant.addOIDCScope(typeof scope === 'string' ? scope : '');
  await grant.save();
  const [amr, ts] = [methodsOf(factorsOfSession(session)), Math.floor(session.startedAt / 1000)];
  await finish(interaction, {
    login: { accountId, amr, ts, remember: false },
    consent: { grantId },
    select_account: {},
  });
}

export async function interact(
  provider: Provider,
  arrival: Return,
  request: BrowserRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const { runtime, context, field, decide } = arrival;
  // By a cookie, which only the browser that the application sent has.
  const interaction = await provider
    .interactionDetails(request.raw, reply.raw)
    .catch(() => Promise.reject(refusal('signOnExpired')));
  const application = await findClient(context, interaction.params.client_id);
  if (!application) throw refusal('applicationUnknown');

  const [url, code] = [`${provider.issuer}/interaction/${interaction.uid}`, field('code')];
  // Someone has signed in, and the application had asked for someone else.
  if (interaction.lastSubmission) await finish(interaction, { error: 'login_required' });
  else if (code) {
    const commit = async (writing: WriteContext): Promise<void> => {
      const granted = await redeem(writing, decide, code);
      if (granted.purpose.url !== url) throw refusal('signOnExpired');
      await visits.run(
        { context: writing },
        grantAccess,
        writing,
        { provider, interaction },
        granted,
      );
    };
    await runtime.transact(context, undefined, commit, await lockOfCode(context, code));
  } else {
    const notBefore = earliestSignIn(interaction.params, context.now);
    return sendTo(reply, await beginSignOn(context, application, { kind: 'oidc', url }, notBefore));
  }
  return sendTo(reply, interaction.returnTo);
}
