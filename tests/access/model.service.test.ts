// Plays random changes to a person, and after each tries every way in against a model of the promises.
// RIG_MODEL_RUNS makes it longer, and RIG_MODEL_SEED gives it other sequences.
import { expect, inject, test } from 'vitest';
import { ldapEndpoint } from '../../contract/ldap-endpoint/index.ts';
import { restorableService, useQuickPasswords } from '../backups/rig.ts';
import { useSlapd } from '../directories/rig.ts';
import { freePort } from '../rigs/programs.ts';
import { fc } from '../rigs/seeded.ts';
import { slapdSkipReason } from '../rigs/slapd.ts';
import { changes, expected, mustHaveEnded, newModel } from './model.ts';
import { orOut, tryEveryWay } from './ways.ts';
import { newWorld } from './world.ts';

useQuickPasswords();

let rig, endpoint;
const slapd = useSlapd({ newCompany: () => rig.newCompany() });
const { RIG_MODEL_RUNS, RIG_MODEL_SEED } = process.env;
const numRuns = Number(RIG_MODEL_RUNS ?? (inject('postgres') ? 1 : 5));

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
  expect(await tryEveryWay(rig, world, endpoint)).toEqual(expected(model));
}

const commands = Object.entries(changes).map(([name, { when = () => true, then, ...kind }]) => ({
  check: (model) => Boolean(when(model)),
  async run(model, world) {
    await world.changes[name](model);
    then(model);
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

test.for(['local', 'scim', 'directory'])(
  'every way in follows every change to a %s person',
  { timeout: 120_000 * numRuns },
  async (source, { skip }) => {
    skip(source === 'directory' && Boolean(slapdSkipReason()), slapdSkipReason());
    await fc.assert(
      fc.asyncProperty(fc.commands(drawn, { maxCommands: 40, size: 'max' }), async (sequence) => {
        await newInstallation();
        const [model, real] = [newModel(source), await newWorld(rig, slapd, source)];
        try {
          await checkEveryWay(model, real);
          await fc.asyncModelRun(() => ({ model, real }), sequence);
        } finally {
          await real.remote.close();
          await rig.close();
        }
      }),
      { numRuns, seed: Number(RIG_MODEL_SEED ?? 20_310_304) + source.length, endOnFailure: true },
    );
  },
);
