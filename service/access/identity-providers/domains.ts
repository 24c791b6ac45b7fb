import { randomUUID } from 'node:crypto';
import { identityProviders, type Domain } from '#contract/access/identity-providers';
import { refusal } from '#contract/platform/core';
import {
  handle,
  handleInSteps,
  isoTime,
  newToken,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { textRecordsAt } from './dns.ts';
import { readProviders } from './provider.ts';

interface DomainRow {
  id: string;
  name: string;
  token: string;
  /** The name again, once it is proven. It is unique across companies. */
  provenName: string | null;
  provenAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    domains: DomainRow;
  }
}

const mostDomains = 100;

export function readDomains({ db }: ReadContext): Promise<DomainRow[]> {
  return db.selectFrom('domains').selectAll().orderBy('name').execute();
}

async function findDomain(context: ReadContext, domainId: string): Promise<DomainRow> {
  const domain = (await readDomains(context)).find(({ id }) => id === domainId);
  if (!domain) throw refusal('domainNotFound');
  context.concerns(domain);
  return domain;
}

function present({ id, name, token, provenAt }: DomainRow): Domain {
  return {
    domainId: id,
    domainName: name,
    recordName: `_lanyard.${name}`,
    recordValue: `lanyard-domain=${token}`,
    provenAt: isoTime(provenAt),
  };
}

export const domainHandlers: Handler[] = [
  handle(identityProviders.domains, async (_, context) => ({
    rows: (await readDomains(context)).map(present),
  })),

  handle(identityProviders.addDomain, async ({ domainName: name }, context) => {
    const others = await readDomains(context);
    if (others.some((other) => other.name === name))
      throw refusal('domainExists', { name }, 'domainName');
    if (others.length >= mostDomains) throw refusal('tooManyOfThese', { maximum: mostDomains });
    const domain = {
      id: randomUUID(),
      name,
      token: newToken(''),
      provenName: null,
      provenAt: null,
    };
    await context.db.insertInto('domains').values(domain).execute();
    context.audit({ subject: domain });
    return present(domain);
  }),

  handleInSteps(identityProviders.checkDomain, async ({ domainId }, context) => {
    const { recordName, recordValue, provenAt } = present(await findDomain(context, domainId));
    if (!provenAt && !(await textRecordsAt(recordName)).includes(recordValue))
      throw refusal('domainRecordMissing', { name: recordName });

    return async (writing) => {
      const domain = await findDomain(writing, domainId);
      if (domain.provenAt) return present(domain);
      const { id, name, token } = domain;
      const proven = { id, name, token, provenName: name, provenAt: writing.now };
      // Only an insert can meet another company's row without an error that ends the transaction.
      await writing.db.deleteFrom('domains').where('id', '=', id).execute();
      const stored = await writing.db
        .insertInto('domains')
        .values(proven)
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst();
      if (!stored) throw refusal('domainTaken', { name });
      writing.audit({ subject: domain });
      return present(proven);
    };
  }),

  handle(identityProviders.removeDomain, async ({ domainId }, context) => {
    const domain = await findDomain(context, domainId);
    const user = (await readProviders(context)).find(({ domains }) =>
      domains.includes(domain.name),
    );
    if (user) throw refusal('domainInUse', { name: domain.name, provider: user.name });
    await context.db.deleteFrom('domains').where('id', '=', domainId).execute();
    context.audit({ subject: domain });
  }),
];
