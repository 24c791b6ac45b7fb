import { identityProviders, type TestResult } from '#contract/access/identity-providers';
import { isRefusal, refusal, Refusal } from '#contract/platform/core';
import { signedInUser, subjectOf } from '#service/people/users';
import {
  handle,
  handleOpen,
  locksOwn,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { strangerAt } from '#service/sign-in/flow';
import { accountFor, linkedAmong } from './links.ts';
import {
  asOffered,
  canAskAgain,
  findProvider,
  providerAmong,
  providersInUse,
  type Provider,
} from './provider.ts';
import {
  beginAuthRequest,
  outcomeOf,
  authRequestAnsweredBy,
  authRequests,
  type Outcome,
} from './auth-request.ts';

async function confirmingProviders(context: ReadContext): Promise<Provider[]> {
  const linked = await linkedAmong(context, await signedInUser(context), providersInUse);
  return linked.filter(canAskAgain);
}

async function resultOfTest(
  context: ReadContext,
  provider: Provider,
  { identity, fault }: Outcome,
): Promise<TestResult> {
  const blank = { fault: null, account: null, objection: null };
  if (!identity)
    return { ...blank, fault, subject: null, address: null, isVerified: false, isFresh: false };
  try {
    const { user } = await accountFor(context, provider, identity);
    return { ...blank, ...identity, account: subjectOf(user).name };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { ...blank, ...identity, objection: error.failure.error };
  }
}

export const authRequestHandlers: Handler[] = [
  handleOpen(identityProviders.offered, async (input, call) => {
    const context = call.runtime.read(await strangerAt(call, input));
    return { rows: (await providersInUse(context)).map(asOffered) };
  }),

  handle(identityProviders.mine, async (_, context) => ({
    rows: (await confirmingProviders(context)).map(asOffered),
  })),

  handleOpen(identityProviders.beginSignIn, async (input, call) => {
    const caller = await strangerAt(call, input);
    const begun = await call.runtime.transact(
      caller,
      undefined,
      async (context) => {
        const provider = providerAmong(await providersInUse(context), input.providerId);
        return beginAuthRequest(context, provider, 'signIn', input);
      },
      { people: [] },
    );
    if (begun instanceof Refusal) throw begun;
    return begun;
  }),

  handle(
    identityProviders.beginConfirmation,
    async (input, context) => {
      const provider = providerAmong(await confirmingProviders(context), input.providerId);
      return beginAuthRequest(context, provider, 'confirm', input);
    },
    locksOwn,
  ),

  handle(identityProviders.beginTest, async (input, context) =>
    beginAuthRequest(context, await findProvider(context, input.providerId), 'test', input),
  ),

  handle(identityProviders.finishTest, async ({ answer }, context) => {
    const authRequest = await authRequestAnsweredBy(context, 'test', answer);
    if (!authRequest) throw refusal('idpSignInFailed');
    await authRequests.consume(context, authRequest);
    const provider = await findProvider(context, authRequest.providerId);
    const result = await resultOfTest(context, provider, outcomeOf(authRequest));
    context.audit({
      subject: provider,
      detail: { problem: result.fault ?? undefined, providerAddress: result.address ?? undefined },
    });
    return result;
  }),
];
