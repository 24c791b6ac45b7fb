// A simple bind has one field for secrets, so a person's holds their password and their second factor.
import { setTimeout as wait } from 'node:timers/promises';
import type { Verified } from '#contract/access/applications';
import { refusal, type Refusal } from '#contract/platform/core';
import { factorsWhere, type FactorName } from '#contract/sign-in/factors';
import type { FactorNeeded } from '#contract/sign-in/sessions';
import {
  applicationEntryPoint,
  isSecretOf,
  placed,
  type ApplicationRow,
} from '#service/access/applications';
import { subjectOf, userNamed, type UserQuery, type UserRow } from '#service/people/users';
import {
  anonymous,
  refuseIfShutOut,
  type Caller,
  type ReadContext,
  type Runtime,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import type { Decide, SignInRules } from '#service/sign-in/decision';
import { lockOfFlow, promptWithId, stateOf } from '#service/sign-in/factors';
import { answerAt, promptAt, whereabouts, type EntryPoint } from '#service/sign-in/flow';
import { keyOf, namesUnder, readName } from './names.ts';

export interface LdapRules extends SignInRules {
  /** Those whom a rule denies the application from every place. */
  deniedAmong(
    context: ReadContext,
    decide: Decide,
    application: Subject,
    people: UserQuery,
  ): Promise<Set<string>>;
}

export interface Peer {
  runtime: Runtime;
  rules: LdapRules;
  address: string;
  isConnected(): boolean;
}

export interface Bound {
  caller: Caller;
  application: ApplicationRow;
  /** Null for the application itself. */
  userId: string | null;
  dn: string;
}

const carried = factorsWhere(({ fitsBind }) => fitsBind);
const lookEveryMs = 250;

/** Digits, a YubiKey's output, or a recovery or temporary code. Anything else is part of the password. */
const suffix = /, *(push|\d{3,5} ?\d{3,5}|[b-lnrtuv]{32,48}|[a-z\d]{4}(?:-[a-z\d]{4}){2}) *$/i;

export function splitSecret(secret: string): { password: string; code: string | null } {
  const found = suffix.exec(secret);
  const code = found?.[1] ?? 'push';
  return { password: secret.slice(0, found?.index), code: /^push$/i.test(code) ? null : code };
}

/** Whatever the policy says, a password alone is never enough here. */
function entryPointFor(
  { rules, address }: Peer,
  application: ApplicationRow,
): EntryPoint<Verified> {
  const ordinary = applicationEntryPoint(rules, application, { address, userAgent: '' });
  return {
    ...ordinary,
    firstFactors: ['password'],
    hidesAddress: true,
    objectionTo: (factor) =>
      factor === 'password' || carried.includes(factor) ? undefined : 'factorNotExpected',
    async decide(context, situation) {
      const decision = await ordinary.decide(context, situation);
      return { ...decision, after: async (first) => (await decision.after(first)) ?? carried };
    },
  };
}

/** A code does not say what it is from. Rehearsing each keeps a right one from counting as wrong elsewhere. */
async function factorFor(
  context: WriteContext,
  { factors, place }: EntryPoint,
  { user, code, offered }: { user: UserRow; code: string; offered: FactorName[] },
): Promise<FactorName | undefined> {
  const occasion = { key: '', purpose: 'signIn', askedBy: null, place } as const;
  for (const name of offered) {
    const verdict = await factors[name].verify(context, user, code, occasion);
    const rejection = await context.tentatively(() => verdict(context), { isRehearsal: true });
    if (rejection !== 'wrongAnswer') return name;
  }
  return offered[0];
}

async function bindPerson(
  peer: Peer,
  { caller, application }: Pick<Bound, 'caller' | 'application'>,
  { userName, secret }: { userName: string; secret: string },
): Promise<Verified['user']> {
  const { runtime } = peer;
  const entryPoint = entryPointFor(peer, application);
  const rethrow = (error: unknown): never => {
    throw placed(error, entryPoint);
  };
  const answer = (given: Parameters<typeof answerAt>[2]) =>
    runtime.prepareAndWrite(caller, 'signIn', async (context) => {
      const commit = await answerAt(context, entryPoint, given).catch(rethrow);
      return (writing) => commit(writing).catch(rethrow);
    });
  const { password, code } = splitSecret(secret);
  const { flowId, challenges } = (await answer({
    userName,
    factor: 'password',
    answer: password,
  })) as FactorNeeded;

  const chooseSecond = async (context: WriteContext) => {
    const user = await userNamed(context, userName);
    if (!user) throw refusal('signInFailed');
    const giveUp = (failure: 'secondFactorMissing'): Refusal => {
      const detail = { factors: 'password', ...whereabouts(entryPoint) };
      context.audit({ subject: subjectOf(user), failure, detail });
      return refusal(failure);
    };
    const names = challenges.map(({ factor }) => factor);
    if (code) {
      const offered = names.filter((name) => name !== 'push');
      const factor = await factorFor(context, entryPoint, { user, code, offered });
      return factor ? { factor, answer: code } : giveUp('secondFactorMissing');
    }
    if (!names.includes('push')) return giveUp('secondFactorMissing');
    const { promptId } = await promptAt(context, entryPoint, { flowId, factor: 'push' }).catch(
      rethrow,
    );
    return { factor: 'push' as const, answer: promptId };
  };
  const lock = await lockOfFlow(runtime.read(caller), flowId);
  const second = await runtime.write(caller, 'signIn', chooseSecond, lock);

  while (second.factor === 'push' && peer.isConnected()) {
    const prompt = await promptWithId(runtime.installation, second.answer);
    if (!prompt || stateOf(prompt, runtime.clock()) !== 'waiting') break;
    await wait(lookEveryMs);
  }
  const step = await answer({ flowId, ...second });
  if (step.state !== 'verified') throw refusal('signInFailed');
  return step.user;
}

/** Throws a refusal. One that comes before a password is proven says nothing of who exists. */
export async function bind(peer: Peer, dn: string, secret: string): Promise<Bound> {
  const { runtime, address } = peer;
  const name = readName(dn) ?? [];
  const application = await runtime.installation
    .selectFrom('applications')
    .selectAll()
    .where((row) => row.and({ applicationKey: name.at(-1)?.[1] ?? '', kind: 'ldap' }))
    .executeTakeFirst();
  if (!application || !secret) throw refusal('signInFailed');

  const request = {
    ...{ sourceIp: address, path: '', rawBody: '', header: () => undefined },
    ...{ fromLauncher: false, fromHostedPage: false },
  };
  const caller: Caller = { companyId: application.companyId, actor: anonymous, request };
  await refuseIfShutOut(runtime.read(caller));
  const refuse = async (
    failure: 'applicationInactive' | 'applicationCredentialInvalid' | 'bindNameUnfit',
  ) => {
    const detail = { application: application.name, applicationId: application.id };
    await runtime.record(caller, { event: 'signIn', failure, detail });
    return refusal(failure, detail);
  };
  if (application.status !== 'active') throw await refuse('applicationInactive');

  const { bindDn, peopleDn, personDn } = namesUnder(application.applicationKey);
  if (keyOf(name) === bindDn) {
    if (!isSecretOf(application, secret)) throw await refuse('applicationCredentialInvalid');
    return { caller, application, userId: null, dn: bindDn };
  }
  const [[attribute, userName = ''] = [], ...parent] = name;
  if (attribute !== 'uid' || keyOf(parent) !== peopleDn) throw await refuse('bindNameUnfit');
  const user = await bindPerson(peer, { caller, application }, { userName, secret });
  return { caller, application, userId: user.uniqueUserId, dn: personDn(user.userName) };
}
