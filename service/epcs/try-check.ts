// Trying the EMR's check without an EMR.
import { epcs } from '#contract/epcs';
import {
  failureOf,
  isRefusal,
  refusal,
  Refusal,
  type ParsedInputOf,
} from '#contract/platform/core';
import { factorTraits } from '#contract/sign-in/factors';
import { applicationEntryPoint, type ApplicationRow } from '#service/access/applications';
import { matchingRecords, newestOf } from '#service/people/audit';
import { findUser, subjectOf, type UserRow } from '#service/people/users';
import { handle, handleInSteps, type Handler, type ReadContext } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { placeOf, staleSecret } from '#service/sign-in/factors';
import { demandOn, pausesOf, refusalAt } from '#service/sign-in/flow';
import { prepareTwoAnswers } from './signature.ts';
import { demandCounting, findActive, signingCheck } from './signing-check.ts';

type Trial = ParsedInputOf<typeof epcs.tryCheck>;

/** The one that last asked comes first. */
async function emrsOf(context: ReadContext): Promise<ApplicationRow[]> {
  const [latest] = await newestOf(matchingRecords(context, { event: 'epcsChecked' }), 1);
  const all = await context.db
    .selectFrom('applications')
    .selectAll()
    .where('kind', 'in', ['api', 'epic'])
    .orderBy('nameKey')
    .execute();
  const rank = ({ id, status, kind }: ApplicationRow): number =>
    [
      id === latest?.detail.applicationId,
      status === 'active' && kind === 'epic',
      status === 'active',
      true,
    ].indexOf(true);
  return all.sort((first, second) => rank(first) - rank(second));
}

/** Goes through the EMR's own entry point, step by step, as if each answer were right. Throws its refusal. */
async function walkThrough(
  context: ReadContext,
  rules: SignInRules,
  { user, application }: { user: UserRow; application: ApplicationRow | undefined },
  { factors: given, address }: Trial,
): Promise<void> {
  if (!application) throw refusal('noEmr');
  if (application.status !== 'active')
    throw refusal('applicationInactive', { application: application.name });
  const place = { address: address ?? placeOf(context.request).address, userAgent: '' };
  const entryPoint = signingCheck.tighten(applicationEntryPoint(rules, application, place));
  const pauses = (await pausesOf(context, user)).filter(
    ({ source }) => source === entryPoint.startedBy,
  );

  for (const [index, factor] of given.entries()) {
    const proven = given.slice(0, index);
    const { objection, next } = await demandOn(context, entryPoint, user, proven);
    if (objection) throw refusalAt(entryPoint, objection);
    if (!next?.includes(factor))
      throw refusal(entryPoint.objectionTo?.(factor, proven) ?? 'factorNotExpected');
    if (pauses.some(({ guessed }) => guessed === factorTraits[factor].guessedAs))
      throw refusal('accountLocked');
    const { entry, around } = await findActive(context, user.id);
    demandCounting(around.rules, entry, factor);
  }
  if (await staleSecret(context, user, given)) throw refusal('secretExpired');
}

export function checkHandlers(rules: SignInRules): Handler[] {
  return [
    handle(epcs.tryCheck, async (trial, context) => {
      const [user, emrs] = [await findUser(context, trial.uniqueUserId), await emrsOf(context)];
      const application = emrs.find(({ id }) => id === (trial.applicationId ?? id));
      if (trial.applicationId && !application) throw refusal('applicationNotFound');
      const named = ({ id, name }: ApplicationRow) => ({ applicationId: id, name });
      const failure = await walkThrough(context, rules, { user, application }, trial).catch(
        (error: unknown) => {
          if (!isRefusal(error)) throw error;
          return failureOf(error);
        },
      );
      return {
        refusal: failure ?? null,
        application: application ? named(application) : null,
        applications: emrs.map(named),
      };
    }),

    handleInSteps(epcs.checkOwn, async ({ answers }, reading) => {
      const sign = await prepareTwoAnswers(reading, rules.factors, answers);
      return async (context) => {
        const { entry, around } = await findActive(context, context.actor.id ?? '');
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        for (const { factor, deviceId } of signature.used)
          demandCounting(around.rules, entry, factor, deviceId);
        context.audit({ subject: subjectOf(entry.user), detail: { factors: signature.factors } });
        return {};
      };
    }),
  ];
}
