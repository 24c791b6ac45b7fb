import { identityProviders } from '#contract/access/identity-providers';
import { permissions, refusal, type Permission } from '#contract/platform/core';
import { demandProviderOf, refuseIfCrowded } from '#service/access/policies';
import {
  changesBetween,
  handle,
  handleInSteps,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { connect, trustIn } from './connect.ts';
import { readDomains } from './domains.ts';
import { audited, presentProvider } from './present.ts';
import { findProvider, readProviders, requiredDomains, rowOf, type Provider } from './provider.ts';

const mostProviders = 10;

const lackedBy = ({ actor }: ReadContext): Permission[] =>
  permissions.filter((permission) => !actor.permissions.includes(permission));

async function refuseIfUnfit(context: ReadContext, provider: Provider): Promise<void> {
  const others = (await readProviders(context)).filter(({ id }) => id !== provider.id);
  refuseIfCrowded(others, provider, mostProviders);
  const proven = (await readDomains(context)).map(({ provenName }) => provenName);
  const name = provider.domains.find((domain) => !proven.includes(domain));
  if (name) throw refusal('domainNotProven', { name }, 'domains');
  if (provider.use !== 'off' && provider.domains.length === 0)
    throw refusal('identityProviderHasNoDomain', { name: provider.name }, 'domains');
}

/** What was begun or proven under the old settings must not be finished under the new. */
async function afterChange(context: WriteContext, { id }: Provider): Promise<void> {
  await context.db.deleteFrom('providerTrips').where('providerId', '=', id).execute();
  await demandProviderOf(context, requiredDomains(await readProviders(context)));
}

async function dropLinks({ db }: WriteContext, { id }: Provider): Promise<number> {
  const dropping = db.deleteFrom('identityLinks').where('providerId', '=', id);
  return Number((await dropping.executeTakeFirst()).numDeletedRows);
}

async function change(
  context: WriteContext,
  providerId: string,
  changed: (before: Provider) => Partial<Provider>,
) {
  const before = await findProvider(context, providerId);
  context.concerns(before);
  const after = { ...before, ...changed(before) };
  await refuseIfUnfit(context, after);
  await context.db
    .updateTable('identityProviders')
    .set(rowOf(after))
    .where('id', '=', providerId)
    .execute();
  await afterChange(context, after);
  // A subject means something only at the issuer that gave it.
  const isAnother =
    before.peer.issuer !== after.peer.issuer ||
    before.settings.subjectAttribute !== after.settings.subjectAttribute;
  context.audit({
    subject: after,
    changes: changesBetween(await audited(context, before), await audited(context, after)),
    detail: {
      linksRemoved: isAnother ? await dropLinks(context, after) : undefined,
      secretReplaced: before.sealedSecret !== after.sealedSecret || undefined,
    },
  });
  return presentProvider(context, after);
}

export const providerHandlers: Handler[] = [
  handle(identityProviders.list, async (_, context) => {
    const providers = await readProviders(context);
    const rows = await Promise.all(providers.map((one) => presentProvider(context, one)));
    return { rows, serviceUrl: context.address.url };
  }),

  handleInSteps(identityProviders.add, async (input, context) => {
    const { newProviderId: id, connection, ...fields } = input;
    const connected = await connect(context, id, connection);
    const provider: Provider = {
      ...fields,
      ...connected,
      id,
      use: 'off',
      withheld: lackedBy(context),
    };
    return async (writing) => {
      await refuseIfUnfit(writing, provider);
      const stored = await writing.db
        .insertInto('identityProviders')
        .values(rowOf(provider))
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst();
      if (!stored) throw refusal('identityProviderExists');
      const given = Object.entries(await audited(writing, provider)).filter(
        ([, value]) => value !== null,
      );
      writing.audit({ subject: provider, changes: changesBetween({}, Object.fromEntries(given)) });
      return presentProvider(writing, provider);
    };
  }),

  handleInSteps(identityProviders.edit, async ({ providerId, connection, ...fields }, context) => {
    const known = await findProvider(context, providerId);
    const connected = await connect(context, providerId, connection, known);
    return (writing) =>
      change(writing, providerId, (before) => {
        // Never widened here: an owner who mends a name has not thereby judged the rest.
        const added = trustIn(before) === trustIn(connected) ? [] : lackedBy(writing);
        return { ...fields, ...connected, withheld: [...new Set([...before.withheld, ...added])] };
      });
  }),

  handle(identityProviders.setUse, ({ providerId, use }, context) =>
    change(context, providerId, () => ({ use })),
  ),

  handle(identityProviders.vouch, ({ providerId }, context) =>
    change(context, providerId, ({ withheld }) => ({
      withheld: lackedBy(context).filter((permission) => withheld.includes(permission)),
    })),
  ),

  handle(identityProviders.delete, async ({ providerId }, context) => {
    const provider = await findProvider(context, providerId);
    const linksRemoved = await dropLinks(context, provider);
    await context.db.deleteFrom('identityProviders').where('id', '=', providerId).execute();
    await afterChange(context, provider);
    context.audit({ subject: provider, detail: { linksRemoved } });
  }),
];
