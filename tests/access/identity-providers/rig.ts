// A company with a proven domain, and a browser that makes authentication requests to its providers.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, vi } from 'vitest';
import { addressesFor, identityProviders } from '#contract/access/identity-providers';
import { newVerifier } from '#contract/methods/passkeys';
import { sessions } from '#contract/sign-in/sessions';
import { lightClientFor } from '#tests/rigs/command.ts';
import { useService } from '#tests/rigs/service.ts';
import { startDns } from './dns-server.ts';

export function useProviders() {
  const rig = useService({ openCallsPerMinute: 100_000 });
  beforeAll(async () => {
    rig.dns = await startDns();
    vi.stubEnv('LANYARD_DNS_SERVERS', rig.dns.address);
  });
  afterAll(() => rig.dns.close());
  rig.newSite = () => newSite(rig);
  return rig;
}

export async function prove(rig, call, domainName) {
  const domain = await call(identityProviders.addDomain, { domainName });
  rig.dns.zone.set(domain.recordName, ['v=spf1 -all', domain.recordValue]);
  return call(identityProviders.checkDomain, { domainId: domain.domainId });
}

/** Follows redirects until `stopsAt` is in the address. `alter` may change each address first. */
export async function browse(start, { cookies = new Map(), alter, stopsAt = '/providerreturn' }) {
  let url = new URL(start);
  while (!url.href.includes(stopsAt)) {
    alter?.(url);
    const headers = { cookie: [...cookies.values()].join('; ') };
    const answer = await fetch(url, { redirect: 'manual', headers });
    for (const [pair] of answer.headers.getSetCookie().map((cookie) => cookie.split(';')))
      cookies.set(pair.split('=')[0], pair);
    if (!answer.headers.has('location')) throw new Error(await answer.text());
    url = new URL(answer.headers.get('location'), url);
  }
  return url;
}

export const codeAt = (url) => new URLSearchParams(new URL(url).hash.slice(1)).get('code');

async function newSite(rig) {
  const company = await rig.newCompany();
  const { companyHostName, call } = company;
  const domain = `${randomUUID()}.example`;
  const [owner, { domainId }] = [await company.session(), await prove(rig, call, domain)];

  const site = {
    ...company,
    owner,
    domain,
    domainId,
    finish: (answer) =>
      rig.anyone(sessions.answer, { companyHostName, factor: 'provider', answer }),
    sessionAfter: ({ accessToken }) => lightClientFor(rig.url, accessToken),

    /** An account here, and what a provider says of its holder. */
    async addMember(name, fields) {
      const email = `${name}@${domain}`;
      const user = await company.addPerson({ userName: name, email, ...fields });
      return { ...user, claims: { sub: randomUUID(), email, email_verified: true } };
    },

    /** `connectionFor` is given the addresses that the other side must know. */
    async addProvider(connectionFor, { by = owner, use = 'offered', ...fields } = {}) {
      const providerId = randomUUID();
      const connection = await connectionFor(addressesFor(rig.runtime.address.url, providerId));
      const input = { name: providerId, domains: [domain], connection, ...fields };
      await by(identityProviders.add, { newProviderId: providerId, ...input });
      await call(identityProviders.setUse, { providerId, use });
      return {
        providerId,
        connection,
        edit: (caller, change) =>
          caller(identityProviders.edit, { providerId, ...input, ...change }),
        async begin({ as, operation = identityProviders.beginConfirmation, returnPort } = {}) {
          const { codeChallenge, answerWith } = await newVerifier();
          const start = { providerId, codeChallenge, returnPort };
          const { url } = await (as
            ? as(operation, start)
            : rig.anyone(identityProviders.beginSignIn, { companyHostName, ...start }));
          return { url, answerWith };
        },
      };
    },

    async addOidc(peer, { connection = { type: 3, issuer: peer.issuer }, ...options } = {}) {
      const provider = await site.addProvider(
        async ({ redirect }) => ({ ...connection, ...(await peer.register(redirect)) }),
        options,
      );
      const authenticate = async (claims, how = {}) => {
        peer.person = claims;
        const { url, answerWith } = await provider.begin(how);
        return answerWith(codeAt(await browse(url, how)));
      };
      return {
        ...provider,
        authenticate,
        signIn: async (...given) => site.finish(await authenticate(...given)),
      };
    },

    linksOf: async ({ uniqueUserId }) =>
      (await call(identityProviders.links, { uniqueUserId })).rows,
    lastFault: async () =>
      (await company.log({ event: 'identityProviderAnswered', pageSize: 1 }))[0].detail.problem,
    whoIs: async (step) => (await site.sessionAfter(step)(sessions.operator)).user.userName,
  };
  return site;
}
