import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expectRefusal, failure } from '#tests/rigs/service.ts';
import { browse, codeAt, useProviders } from './rig.ts';
import { nameFormat, newSigner, noOpenssl, startSaml } from './saml-server.ts';

const rig = useProviders();

const signatures = /<ds:Signature.*?<\/ds:Signature>/gs;
const assertion = /<saml:Assertion.*<\/saml:Assertion>/s;

describe.skipIf(noOpenssl)('SAML', () => {
  let peer, site, idp, ana, ben;

  beforeAll(async () => {
    if (!rig.url) return;
    [peer, site] = [await startSaml(), await rig.newSite()];
    idp = await site.addProvider(() => ({ type: 4, metadataUrl: `${peer.origin}/metadata` }));
    [ana, ben] = [await site.addMember('ana'), await site.addMember('ben')];
  });
  afterAll(() => peer?.close());

  async function formFor(claims, { through = idp, returnPort, ...options } = {}) {
    const { url, answerWith } = await through.begin({ returnPort });
    const request = await browse(url, { stopsAt: '/sso' });
    return { ...(await peer.answer(request, claims, options)), answerWith };
  }

  async function post({ consumer, fields }, alter = (xml) => xml) {
    const SAMLResponse = btoa(alter(atob(fields.SAMLResponse)));
    const answer = await fetch(consumer, {
      method: 'POST',
      redirect: 'manual',
      headers: { origin: peer.origin },
      body: new URLSearchParams({ ...fields, SAMLResponse }),
    });
    return codeAt(answer.headers.get('location'));
  }

  async function signIn(claims, options = {}) {
    const form = await formFor(claims, options);
    return site.finish(form.answerWith(await post(form, options.alter)));
  }

  test.for(['assertion', 'response'])('signs in with a signed %s', async (signs) => {
    expect(await site.whoIs(await signIn(ana.claims, { signs }))).toBe('ana');
  });

  const asBen = (xml) => xml.replace(ana.claims.sub, ben.claims.sub).replace(ana.email, ben.email);
  const forged = (signed) => asBen(signed.replace(signatures, '')).replace(/ ID="_/, ' ID="_x');
  const wrap = (place) => ({ alter: (xml) => xml.replace(assertion, place) });

  test.for([
    ['unsigned', () => ({ alter: (xml) => xml.replace(signatures, '') }), /signature/],
    ['altered', () => ({ alter: asBen }), /signature/],
    ['altered under a signed response', () => ({ signs: 'response', alter: asBen }), /signature/],
    ["another key's", () => ({ signer: newSigner(peer.origin, peer.origin) }), /signature/],
    ['set beside a forged one', () => wrap((real) => forged(real) + real), /multiple assertions/],
    [
      'wrapped in a forged one',
      () => wrap((real) => forged(real).replace(/<\/saml:Assertion>$/, (end) => real + end)),
      /signature/,
    ],
    ['expired', () => ({ ends: -2 }), /No valid subject confirmation|expired/],
    ['for another audience', () => ({ tags: { Audience: 'urn:other' } }), /audience mismatch/],
    ['from another issuer', () => ({ tags: { Issuer: 'urn:other' } }), /issuer/i],
    [
      'for another consumer',
      () => ({ tags: { SubjectRecipient: 'urn:other' } }),
      /another address/,
    ],
    ['unasked for', () => ({ tags: { InResponseTo: '' } }), /another request/],
    ['of a passing id', () => ({ tags: { NameIDFormat: nameFormat('transient') } }), /unchanging/],
    ['of an address alone', () => ({ tags: { NameID: ana.email } }), /unchanging/],
    ['not XML', () => ({ alter: () => '<' }), /./],
  ])('refuses an assertion that is %s', async ([, options, fault]) => {
    await expectRefusal(signIn(ana.claims, options()), 'idpAnswerRefused');
    expect(await site.lastFault()).toMatch(fault);
    expect(await site.linksOf(ben)).toEqual([]);
  });

  test('refuses a replay, to the same request and to a new one', async () => {
    const [used, next] = [await formFor(ana.claims), await formFor(ana.claims)];
    await site.finish(used.answerWith(await post(used)));
    expect(await post(used)).toBeNull();

    const requestIn = ({ fields }) => /InResponseTo="[^"]+"/.exec(atob(fields.SAMLResponse))[0];
    const fields = { ...used.fields, RelayState: next.fields.RelayState };
    const code = await post({ ...used, fields }, (xml) =>
      xml.replace(requestIn(used), requestIn(next)),
    );
    await expectRefusal(site.finish(next.answerWith(code)), 'idpAnswerRefused');
    expect(await site.lastFault()).toMatch(/another request/);
  });

  test('a console forces a new authentication, and refuses an old one', async () => {
    const atConsole = { returnPort: 50_000 };
    expect((await formFor(ana.claims, atConsole)).isForced).toBe(true);
    await expectRefusal(signIn(ana.claims, { ...atConsole, authenticated: -3 }), 'idpDidNotAsk');
    expect(await site.whoIs(await signIn(ana.claims, atConsole))).toBe('ana');
    expect(await site.whoIs(await signIn(ana.claims, { authenticated: -3 }))).toBe('ana');
  });

  test('takes metadata from a file, keeps it through an edit, and reads named attributes', async () => {
    const names = { type: 4, subjectAttribute: 'staffId', addressAttribute: 'work' };
    const through = await site.addProvider(() => ({ ...names, metadata: peer.metadata }));
    await through.edit(site.owner, { connection: names });
    const cy = await site.addMember('cy');
    const attributes = { staffId: 'E-17', work: cy.email };
    expect(await site.whoIs(await signIn(ana.claims, { through, attributes }))).toBe('cy');

    const missing = { type: 4, metadataUrl: `${peer.origin}/missing` };
    const refused = await failure(through.edit(site.owner, { connection: missing }));
    expect(refused.message).toContain('HTTP 404');
    await expectRefusal(
      site.addProvider(() => ({ type: 4 })),
      'invalidInput',
    );
  });
});
