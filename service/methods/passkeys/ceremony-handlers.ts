import { passkeys } from '#contract/methods/passkeys';
import { refusal, Refusal } from '#contract/platform/core';
import { findUser, signedInUser, subjectOf } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import {
  handle,
  handleOpen,
  locksOwn,
  type Handler,
  type OpenCall,
  type WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { findOpenFlow, flowStarter, keepFlowOpen, lockOfFlow } from '#service/sign-in/factors';
import { secondFactorEnroller, selfEnroller, strangerAt } from '#service/sign-in/flow';
import { beginCeremony, ceremonies, takeResult, type CeremonyRow } from './ceremony.ts';
import { addPasskey, mostPasskeys, passkeysOf } from './passkey.ts';
import { checkAssertion, checkCreation, optionsFor } from './webauthn.ts';

async function openCeremony(call: OpenCall, ticket: string) {
  const open = await ceremonies.open(call, ticket);
  if (!open) throw refusal('ceremonyExpired');
  return { ceremony: open.row, caller: open.caller };
}

async function endCeremony(
  context: WriteContext,
  ceremony: CeremonyRow,
  outcome: Pick<CeremonyRow, 'userId' | 'result'>,
): Promise<{ code: string; returnPort: number | null }> {
  const code = await ceremonies.issueCode(context, ceremony, outcome);
  if (!code) throw refusal('ceremonyExpired');
  return { code, returnPort: ceremony.returnPort };
}

export const ceremonyHandlers = (rules: SignInRules): Handler[] => [
  handleOpen(passkeys.beginSignIn, async (input, call) => {
    const { flowId } = input;
    const caller = await strangerAt(call, input);
    const lock = await lockOfFlow(call.runtime.read(caller), flowId ?? '');
    const begun = await call.runtime.transact(
      caller,
      undefined,
      async (context) => {
        if (!flowId)
          return beginCeremony(context, input, {
            kind: 'get',
            user: undefined,
            needsUnlocking: true,
          });
        const flow = await findOpenFlow(context, flowId, {
          kind: ['signIn', 'signInEnrolment'],
          startedBy: await flowStarter(context, flowId),
        });
        await keepFlowOpen(context, flowId, 60);
        const user = await findUser(context, flow.userId);
        return beginCeremony(context, input, {
          kind: flow.kind === 'signIn' ? 'get' : 'create',
          user,
          needsUnlocking: flow.factors.length === 0,
        });
      },
      lock,
    );
    if (begun instanceof Refusal) throw begun;
    return begun;
  }),

  handle(
    passkeys.beginConfirmation,
    async (input, context) =>
      beginCeremony(context, input, { kind: 'get', user: await signedInUser(context) }),
    locksOwn,
  ),

  handle(
    passkeys.beginEnrolment,
    async (input, context) => {
      const user = await secondFactorEnroller(context, rules);
      if ((await passkeysOf(context, user)).length >= mostPasskeys)
        throw refusal('tooManyDevices', { limit: mostPasskeys });
      return beginCeremony(context, input, { kind: 'create', user });
    },
    locksOwn,
  ),

  handleOpen(passkeys.options, async ({ ticket }, call) => {
    const { ceremony, caller } = await openCeremony(call, ticket);
    const context = call.runtime.read(caller);
    return {
      kind: ceremony.kind,
      companyHostName: (await readCompany(context)).hostName,
      options: JSON.stringify(await optionsFor(context, ceremony)),
    };
  }),

  handleOpen(passkeys.respond, async ({ ticket, response }, call) => {
    const { ceremony, caller } = await openCeremony(call, ticket);
    return call.runtime.prepareAndWrite(caller, 'passkeyPresented', async (context) => {
      if (ceremony.userId) context.concerns(subjectOf(await findUser(context, ceremony.userId)));
      if (ceremony.kind === 'create') {
        const result = JSON.stringify(await checkCreation(context, ceremony, response));
        return (writing) => endCeremony(writing, ceremony, { userId: ceremony.userId, result });
      }
      const { id, userId, credentialId, counter, name } = await checkAssertion(
        context,
        ceremony,
        response,
      );
      context.locksOnly({ people: [userId] });
      return async (writing) => {
        await writing.db
          .updateTable('passkeys')
          .set({ counter, lastUsedAt: writing.now })
          .where('id', '=', id)
          .execute();
        writing.audit({
          subject: subjectOf(await findUser(writing, userId)),
          detail: { device: name },
        });
        return endCeremony(writing, ceremony, { userId, result: credentialId });
      };
    });
  }),

  handle(passkeys.finishEnrolment, async ({ answer, name }, context) => {
    const user = await selfEnroller(context);
    const result = await takeResult(context, user, 'create', answer);
    if (result === null) throw refusal('ceremonyExpired');
    await addPasskey(context, user, result, name);
  }),
];
