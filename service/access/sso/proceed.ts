// What the hosted page asks, until it has an address to send the browser on to.
import { signOns, type SignOnStep } from '#contract/access/sso';
import { refusal, Refusal, type ParsedInputOf } from '#contract/platform/core';
import { findApplication } from '#service/access/applications';
import { recordActingFor } from '#service/access/delegations';
import { findUser, fullName, subjectOf } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import {
  handleOpen,
  type Handler,
  type PersonLock,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { advance, demandOn } from '#service/sign-in/flow';
import {
  actorFor,
  browserSession,
  browserSessionQuestion,
  factorsOfSession,
  liveSessions,
  noteActivity,
  sessionWithId,
  startSession,
} from '#service/sign-in/sessions';
import { identitiesOf } from './access.ts';
import { detailOf } from './arrival.ts';
import { signOnEntryPoint } from './entry-point.ts';
import { nameIdOf } from './saml/attributes.ts';
import {
  findSignOn,
  grant,
  openSignOn,
  purposeOf,
  signOnRecords,
  type SignOnPurpose,
  type SignOnRow,
} from './sign-on.ts';
import { signOutFor } from './sign-out.ts';

type Input = ParsedInputOf<typeof signOns.proceed>;

async function signIn(
  context: WriteContext,
  rules: SignInRules,
  signOn: SignOnRow,
  { actingFor }: Input,
): Promise<SignOnStep | Refusal> {
  const session = await browserSession(context);
  if (!session || session.startedAt < signOn.notBefore) return { state: 'signInNeeded' };

  const user = await findUser(context, session.userId);
  const proven = factorsOfSession(session);
  const entryPoint = await signOnEntryPoint(rules, context, signOn);
  const { decision, objection, next, detail } = await demandOn(context, entryPoint, user, proven);
  if (proven.length === 0 || (objection && !decision.denial)) return { state: 'signInNeeded' };
  if (next) {
    const step = await advance(context, entryPoint, user, proven);
    // Enrolling takes a password that has just been given, and not one from an old session.
    return step instanceof Refusal || step.state === 'factorNeeded'
      ? step
      : { state: 'signInNeeded' };
  }

  const application = await findApplication(context, signOn.applicationId ?? '');
  const identities = await identitiesOf(context, application, user);
  const isAlone = identities.length === 1 && identities[0]?.id === user.id;
  const person = identities.find(({ id }) => id === (isAlone ? user.id : actingFor));
  if (!person) {
    const people = identities.map((one) => ({ uniqueUserId: one.id, fullName: fullName(one) }));
    return { state: 'choiceNeeded', people, ownId: user.id };
  }
  // Found out here, where the refusal can be shown and logged.
  if (application.kind === 'saml') nameIdOf(application, person);

  const isDelegated = person.id !== user.id;
  const { denial } = isDelegated
    ? await rules.decide(context, { ...entryPoint, user, actingFor: person })
    : decision;
  if (denial) throw refusal(denial, detailOf(application));
  const acting = isDelegated && (await recordActingFor(context, user, person, application));
  if (acting || signOn.sessionId !== session.id)
    context.audit({
      actor: await actorFor(context, user),
      subject: subjectOf(user),
      detail: { factors: proven.join(), ...detail, bySession: true, ...acting },
    });
  await noteActivity(context, session);
  const outcome = { sessionId: session.id, actingForId: isDelegated ? person.id : null };
  const code = await grant(context, signOn, outcome);
  return { state: 'done', url: `${purposeOf(signOn).url}?code=${code}` };
}

/** Gives the browser what was proven at the console, for as long as the console's session lasts. */
async function handOver(
  context: WriteContext,
  signOn: SignOnRow,
  { url, fromSessionId }: Extract<SignOnPurpose, { kind: 'handOver' }>,
): Promise<SignOnStep> {
  const { id, userId, factors, startedAt, expiresAt } = await (
    await liveSessions(context)
  ).query
    .selectAll()
    .where('id', '=', fromSessionId)
    .executeTakeFirstOrThrow(() => refusal('signOnExpired'));
  await signOnRecords.consume(context, signOn);
  const inherited = { parentId: id, factors, startedAt, expiresAt, opensLanyard: 0 };
  const { tokens } = await startSession(context, await findUser(context, userId), inherited);
  return { state: 'done', url, accessToken: tokens.accessToken };
}

/** Those whose sessions a sign-out or a hand-over may end or go on from. */
async function lockOfPurpose(
  context: ReadContext,
  purpose: Extract<SignOnPurpose, { kind: 'signOut' | 'handOver' }>,
): Promise<PersonLock> {
  const named =
    purpose.kind === 'signOut' ? purpose.hint : await sessionWithId(context, purpose.fromSessionId);
  const present = await browserSession(context, { evenIdle: true });
  return { people: [named, present].flatMap((session) => session?.userId ?? []) };
}

export function signOnHandlers(rules: SignInRules): Handler[] {
  return [
    handleOpen(signOns.inspect, async ({ ticket }, call) => {
      const { row, caller } = await openSignOn(call, ticket);
      const [{ applicationId }, context] = [row, call.runtime.read(caller)];
      return {
        companyHostName: (await readCompany(context)).hostName,
        applicationName: applicationId && (await findApplication(context, applicationId)).name,
      };
    }),

    handleOpen(signOns.proceed, async (input, call): Promise<SignOnStep> => {
      if (!call.request?.fromHostedPage) throw refusal('notAllowedNow');
      const { caller, row } = await openSignOn(call, input.ticket);
      const [reading, purpose] = [call.runtime.read(caller), purposeOf(row)];
      if (purpose.kind === 'signOut' || purpose.kind === 'handOver')
        return call.runtime.write(
          caller,
          'signIn',
          async (context) => {
            const signOn = await findSignOn(context, input.ticket);
            return purpose.kind === 'signOut'
              ? signOutFor(context, signOn, purpose, input.isConfirmed ?? false)
              : handOver(context, signOn, purpose);
          },
          await lockOfPurpose(reading, purpose),
        );

      const session = await browserSession(reading);
      if (!session) return { state: 'signInNeeded' };
      const expected = [
        signOnRecords.questions.find(input.ticket),
        browserSessionQuestion(reading),
      ];
      return call.runtime.write(
        caller,
        'signIn',
        async (context) => signIn(context, rules, await findSignOn(context, input.ticket), input),
        { people: [session.userId], expected },
      );
    }),
  ];
}
