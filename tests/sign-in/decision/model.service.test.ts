// Plays random changes to a person, and after each tries every way in against a model of the promises.
// RIG_MODEL_RUNS makes it longer, and RIG_MODEL_SEED gives it other sequences.
import { expect, inject, test } from 'vitest';
import { ldapEndpoint } from '#contract/access/ldap-endpoint';
import { restorableService } from '#tests/hosting/backups/rig.ts';
import { freePort } from '#tests/rigs/programs.ts';
import { fc } from '#tests/rigs/seeded.ts';
import { slapdSkipReason } from '#tests/rigs/slapd.ts';
import { useSlapd } from '#tests/sync/directories/rig.ts';
import { changes, expected, mustHaveEnded, newModel } from './model.ts';
import { amidSignIns, orOut, tryEveryWay } from './ways.ts';
import { newWorld } from './world.ts';

let rig, endpoint;
const slapd = useSlapd({ newCompany: () => rig.newCompany() });
const { RIG_MODEL_RUNS, RIG_MODEL_SEED } = process.env;
const numRuns = Number(RIG_MODEL_RUNS ?? (inject('postgres') ? 1 : 2));

/** Chance alone seldom gives someone a token or a key before it puts them out. */
const openings = {
  'with a password': [],
  'who is back, with a token': ['offboard', 'activate', 'equip', 'giveToken', 'backUp'],
  'with a key': ['promote', 'giveToken', 'makeKey', 'backUp'],
};
const cases = ['local', 'scim', 'directory']
  .flatMap((source) =>
    Object.keys(openings)
      .slice(inject('postgres') ? -1 : 0)
      .map((opening) => [source, opening]),
  )
  .map((one, index) => [...one, Number(RIG_MODEL_SEED ?? 20_310_304) + index]);
const played = new Set();

async function newInstallation() {
  // Clients check certificates by the real clock.
  const options = { trustedProxies: ['127.0.0.1'], openCallsPerMinute: 100_000, now: Date.now() };
  rig = await restorableService(options);
  const operator = await (await rig.newCompany({ runsInstallation: true })).session();
  await operator(ldapEndpoint.set, { isOn: true, port: await freePort() });
  endpoint = await operator(ldapEndpoint.get);
}

async function checkEveryWay(model, world, { harmless, endsAll } = {}) {
  const earlier = world.opened ?? [];
  world.opened = [];
  for (const { way, use, factorsShown } of earlier) {
    const hasEnded = (await orOut(use())) === 'out';
    const mustEnd = endsAll || mustHaveEnded(model, way, factorsShown);
    if (mustEnd || harmless) expect({ way, hasEnded }).toEqual({ way, hasEnded: mustEnd });
  }
  const ended = await tryEveryWay(rig, world, endpoint);
  expect(ended).toEqual(expected(model));
  for (const [way, how] of Object.entries(ended)) played.add(`${way} ${how}`);
  if (model.hasKey && ended.key === 'out') played.add('a key that has stopped');
}

/** On PostgreSQL these meet sign-ins that are under way. The others stop the service or move its clock. */
const raced = /^(deactivate|lock|offboard|delete|import|source|deny|closePortal|promote|giveToken)/;

const commands = Object.entries(changes).map(([name, { when = () => true, then, ...kind }]) => ({
  check: (model) => Boolean(when(model)),
  async run(model, world) {
    const change = () => world.changes[name](model);
    await (inject('postgres') && raced.test(name) ? amidSignIns(rig, world, change) : change());
    then(model);
    played.add(name);
    await checkEveryWay(model, world, kind);
  },
  toString: () => name,
}));

/** What gives access back is drawn more often, or most steps would find the person out already. */
const giving =
  /^(activate|unlock|restore|equip|stopDenying|promote|makeKey|sourceEnables|importActive|backUp|restoreBackup)$/;
const drawn = commands.flatMap((command) =>
  Array(giving.test(command) ? 3 : 1).fill(fc.constant(command)),
);

const commandNamed = (name) => commands.find((command) => String(command) === name);

test.for(cases)(
  'every way in follows every change to a %s person %s',
  { timeout: 120_000 * numRuns },
  async ([source, opening, seed], { skip }) => {
    skip(source === 'directory' && Boolean(slapdSkipReason()), slapdSkipReason());
    const first = openings[opening].map(commandNamed);
    await fc.assert(
      fc.asyncProperty(
        fc.commands(drawn, { maxCommands: RIG_MODEL_RUNS ? 60 : 24, size: 'max' }),
        async (sequence) => {
          await newInstallation();
          const [model, real] = [newModel(source), await newWorld(rig, slapd, source)];
          try {
            await checkEveryWay(model, real);
            await fc.asyncModelRun(() => ({ model, real }), [...first, ...sequence]);
          } finally {
            await real.remote.close();
            await rig.close();
          }
        },
      ),
      { numRuns, seed, endOnFailure: true },
    );
  },
);

// A new change alters what every seed draws, and could leave a rule untried without this.
test.skipIf(inject('postgres') || slapdSkipReason())('those sequences left nothing untried', () => {
  const byPassword = ['console', 'hostedPages', 'oidc', 'saml', 'verifyAuth'];
  const others = ['ldap', 'badge', 'storedPassword', 'delegation', 'key', 'provisionedAccount'];
  const wanted = [
    ...Object.keys(changes),
    ...[...byPassword, ...others].flatMap((way) => [`${way} in`, `${way} out`]),
    ...byPassword.map((way) => `${way} asked`),
    ...['console enrol', 'a key that has stopped'],
  ];
  expect(wanted.filter((one) => !played.has(one))).toEqual([]);
});
