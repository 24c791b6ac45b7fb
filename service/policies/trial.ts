import { consoleFirstFactors, type FactorName } from '../../contract/factors/index.ts';
import { policies, type Trial } from '../../contract/policies/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import { findApplication, isAssigned, type ApplicationRow } from '../applications/index.ts';
import { readSettings } from '../companies/index.ts';
import { handle, type Handler, type ReadContext } from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import { findUser, isLocked, type UserRow } from '../users/index.ts';
import { parseAddress } from './addresses.ts';
import { canMeet, factorsHeldBy } from './can-meet.ts';
import { countryOf } from './countries.ts';
import { decide, isAdministrator, isInNetwork } from './decide.ts';
import { rulePresenter } from './present-rules.ts';
import { policyNameOf, readRulebook, type Rulebook } from './rulebook.ts';

/** What would stop a sign-in, whatever the rules say. */
async function obstacleFor(
  context: ReadContext,
  user: UserRow,
  application: ApplicationRow | undefined,
): Promise<Trial['outcome'] | undefined> {
  if (application?.status === 'inactive') return 'applicationInactive';
  if (isLocked(user, context.now)) return 'accountLocked';
  if (user.status !== userStatus.active) return 'accountInactive';
  if (application)
    return (await isAssigned(context, application, user)) ? undefined : 'notAssigned';
  const isOpen = (await readSettings(context)).isUserPortalEnabled;
  return isOpen || (await isAdministrator(context, user)) ? undefined : 'portalDisabled';
}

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

export function trialHandler(factors: Factors): Handler {
  return handle(policies.try, async (input, context) => {
    const { uniqueUserId, applicationId = null, address, ...device } = input;
    const user = await findUser(context, uniqueUserId);
    const application = applicationId ? await findApplication(context, applicationId) : undefined;
    const rulebook = await readRulebook(context);
    const { ruling, read, isRaised } = await decide(context, rulebook, {
      user,
      applicationId,
      address,
      device,
    });

    const held = await factorsHeldBy(context, factors, user);
    const openers = ruling.first.filter((name) =>
      application ? name !== 'provider' : consoleFirstFactors.includes(name),
    );
    const asked = (names: readonly FactorName[]): Trial['first'] =>
      names.map((factor) => ({ factor, isHeld: held.includes(factor) }));
    const byFactors = canMeet(ruling, held, openers) ? 'allowed' : 'lacksFactors';
    const present = await rulePresenter(context, rulebook);
    return {
      outcome:
        (await obstacleFor(context, user, application)) ?? (ruling.isDenied ? 'denied' : byFactors),
      rules: read.map(({ rule, misfit }) => ({
        ...present(rule),
        policyName: policyNameOf(rulebook, rule.policyId),
        misfit,
      })),
      isRaised,
      first: asked(openers),
      second: asked(ruling.second),
      ...(await locate(context, rulebook, address)),
    };
  });
}
