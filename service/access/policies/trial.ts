import { policies, trialSchema, type Trial } from '#contract/access/policies';
import { factorsThatBegin, isFallback, type FactorName } from '#contract/sign-in/factors';
import { findApplication, subjectOfApplication } from '#service/access/applications';
import { findUser } from '#service/people/users';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { prospectsOf } from '#service/sign-in/flow';
import { parseAddress } from './addresses.ts';
import { countryOf } from './countries.ts';
import { isInNetwork, questionOf, readRules } from './decide.ts';
import { rulePresenter } from './present-rules.ts';
import { policyNameOf, readRulebook, type Rulebook } from './rulebook.ts';

async function locate(
  context: ReadContext,
  rulebook: Rulebook,
  text: string,
): Promise<Pick<Trial, 'networks' | 'country'>> {
  const address = parseAddress(text);
  const networks: string[] = [];
  for (const network of rulebook.networks)
    if (await isInNetwork(context, rulebook, network, address)) networks.push(network.name);
  const { countryFile } = rulebook;
  const country = countryFile && address ? await countryOf(context, countryFile.id, address) : null;
  return { networks, country };
}

export function trialHandler({ factors, decide }: SignInRules): Handler {
  return handle(policies.try, async (input, context) => {
    const { uniqueUserId, applicationId, address, ...device } = input;
    const user = await findUser(context, uniqueUserId);
    const row = applicationId ? await findApplication(context, applicationId) : undefined;
    const application = row ? subjectOfApplication(row) : null;
    const situation = { user, application, place: { address, userAgent: '', device } };
    const decision = await decide(context, situation);

    // Single sign-on goes through Lanyard's own pages, and so does the launcher.
    const callsLanyard = row?.kind === 'api' || row?.kind === 'epic' || row?.kind === 'ldap';
    const entryPoint = {
      openers: factorsThatBegin(callsLanyard ? 'application' : 'lanyard'),
      enrols: !callsLanyard,
    };
    const { outcome, held, first } = await prospectsOf(context, factors, {
      user,
      decision,
      ...entryPoint,
    });

    const usual = first.find((name) => held.includes(name) && name !== 'badge') ?? first[0];
    const second = (usual && (await decision.after(usual))) ?? [];
    const asked = (names: readonly FactorName[]): Trial['first'] =>
      names.map((factor) => ({ factor, isHeld: held.includes(factor) }));

    const rulebook = await readRulebook(context);
    const { read } = await readRules(context, rulebook, questionOf(situation));
    const present = await rulePresenter(context, rulebook);
    return {
      outcome: decision.denial
        ? trialSchema.shape.outcome.catch('denied').parse(decision.denial)
        : outcome,
      rules: read.map(({ rule, misfit }) => ({
        ...present(rule),
        policyName: policyNameOf(rulebook, rule.policyId),
        misfit,
      })),
      isRaised: decision.isRaised,
      first: asked(first),
      second: asked(second.filter((name) => !isFallback(name))),
      ...(await locate(context, rulebook, address)),
    };
  });
}
