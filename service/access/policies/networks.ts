import { randomUUID } from 'node:crypto';
import { policies, type Network } from '#contract/access/policies';
import { message, refusal } from '#contract/platform/core';
import { refuseIfUsed } from '#service/people/groups';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { placeOf } from '#service/sign-in/factors';
import { parseAddress, parseRange } from './addresses.ts';
import { listed, without, withSaved, type Audited, type ChangeRulebook } from './change.ts';
import { readRulebook, withId, type Rulebook, type StoredNetwork } from './rulebook.ts';

function present({ rules }: Rulebook, network: StoredNetwork): Network {
  const naming = rules.filter(({ networkIds }) => networkIds.includes(network.id));
  return { ...network, networkId: network.id, rules: naming.length };
}

const typesOf = ({ addressTypes }: Pick<Network, 'addressTypes'>): string | null =>
  listed(addressTypes.map((type) => message('addressTypes', type)));

const audited = (network: StoredNetwork): Audited => ({
  name: network.name,
  ranges: listed(network.ranges),
  addressTypes: typesOf(network),
  countries: listed(network.countries),
});

async function listNetworks(context: ReadContext): Promise<Network[]> {
  const rulebook = await readRulebook(context);
  return rulebook.networks.map((network) => present(rulebook, network));
}

export function networkHandlers(change: ChangeRulebook): Handler[] {
  return [
    handle(policies.networks, async (_, context) => ({
      rows: await listNetworks(context),
      countryFile: (await readRulebook(context)).countryFile,
      yourAddress: parseAddress(placeOf(context.request).address)?.text ?? '',
    })),

    handle(policies.saveNetwork, async ({ networkId, ...fields }, context) => {
      const rulebook = await readRulebook(context);
      const old = networkId ? withId(rulebook.networks, networkId, 'networkNotFound') : undefined;
      fields.ranges.forEach(parseRange);
      if (fields.countries.length > 0 && !rulebook.countryFile)
        throw refusal('countryFileNeeded', {}, 'countries');

      const network = { id: networkId ?? randomUUID(), ...fields };
      await change(context, {
        parts: { networks: withSaved(rulebook.networks, network) },
        subject: network,
        before: old && audited(old),
        after: audited(network),
      });
      return present(rulebook, network);
    }),

    handle(policies.deleteNetwork, async ({ networkId }, context) => {
      const { networks } = await readRulebook(context);
      const network = withId(networks, networkId, 'networkNotFound');
      await refuseIfUsed(context, network);
      const parts = { networks: without(networks, network) };
      await change(context, { parts, subject: network, before: audited(network) });
    }),
  ];
}

export const networkExport = shortExportable(policies.networks, 'networks', listNetworks, {
  Network: (network) => network.name,
  Ranges: (network) => listed(network.ranges),
  'Address types': typesOf,
  Countries: (network) => listed(network.countries),
  Rules: (network) => network.rules,
});
