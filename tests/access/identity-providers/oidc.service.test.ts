import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { identityProviders } from '#contract/access/identity-providers';
import { policies } from '#contract/access/policies';
import { signInLog } from '#contract/access/sign-in-log';
import { phones } from '#contract/methods/phones';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { objectionToFactor } from '#internal/service/epcs/signature.ts';
import { addApplication } from '#tests/access/applications/rig.ts';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  expectRefusal,
  failure,
  minute,
  outcomes,
  password,
  pin,
  selected,
  verification,
} from '#tests/rigs/service.ts';
import { startOidc } from './oidc-server.ts';
import { browse, codeAt, prove, useProviders } from './rig.ts';

const rig = useProviders();
const tenantId = randomUUID();
let peer, standIn;

beforeAll(async () => {
  peer = await startOidc();
  standIn = await startOidc({ path: `/${tenantId}/v2.0`, isStandIn: true });
});
afterAll(() => [peer, standIn].forEach(({ close }) => close()));

async function connected(fields) {
  const site = await rig.newSite();
  return { site, idp: await site.addOidc(peer), ana: await site.addMember('ana', fields) };
}

describe('setting up', () => {
  test('a wrong issuer says why, and the secret is sealed and follows no other issuer', async () => {
    const { site, idp, ana } = await connected();
    const { clientSecret, ...connection } = idp.connection;
    const withIssuer = (issuer) =>
      failure(idp.edit(site.owner, { connection: { ...connection, issuer } }));
    expect((await withIssuer(`${peer.issuer}/nothing`)).message).toContain('HTTP 404');
    expect((await withIssuer('http://idp.example')).fields).toHaveProperty(['connection.issuer']);
    expect((await withIssuer(standIn.issuer)).fields).toHaveProperty(['connection.clientSecret']);

    await idp.edit(site.owner, { connection });
    expect(await site.whoIs(await idp.signIn(ana.claims))).toBe('ana');
    const stored = rig.runtime.installation.selectFrom('identityProviders').selectAll().execute();
    const everything = [await stored, await site.log(), await site.call(identityProviders.list)];
    expect(JSON.stringify(everything)).not.toContain(clientSecret);

    const moved = { ...idp.connection, issuer: standIn.issuer };
    expect(await idp.edit(site.owner, { connection: moved })).toMatchObject({ links: 0 });
  });

  test("a hosted customer's issuer cannot be on this machine, unless the operator lists it", async () => {
    const { site, idp } = await connected();
    rig.runtime.allowsLocalTargets = false;
    const refused = await failure(idp.edit(site.owner));
    rig.runtime.allowsLocalTargets = ['127.0.0.2'];
    const unlisted = await failure(idp.edit(site.owner));
    rig.runtime.allowsLocalTargets = ['127.0.0.0/8'];
    await idp.edit(site.owner).finally(() => (rig.runtime.allowsLocalTargets = true));
    expect([refused.error, unlisted.error]).toEqual(['addressNotAllowed', 'addressNotAllowed']);
  });

  test('a test works while it is off, reports what came, and signs nobody in', async () => {
    const { site, idp, ana } = await connected();
    const { providerId } = idp;
    const begun = await idp.authenticate(ana.claims);
    await site.call(identityProviders.setUse, { providerId, use: 'off' });
    await expectRefusal(site.finish(begun), 'idpSignInFailed');
    await expectRefusal(idp.begin(), 'identityProviderNotFound');
    const { companyHostName } = site;
    expect(await rig.anyone(identityProviders.offered, { companyHostName })).toEqual({ rows: [] });

    const authenticate = (claims) =>
      idp.authenticate(claims, { as: site.owner, operation: identityProviders.beginTest });
    const resultOf = (answer) => site.owner(identityProviders.finishTest, { answer });
    const answer = await authenticate(ana.claims);
    await expectRefusal(site.finish(answer), 'idpSignInFailed');
    expect(await resultOf(answer)).toMatchObject({ account: 'Zoë Okafor (ana)', isFresh: true });
    expect((await resultOf(await authenticate(undefined))).fault).toContain('Not assigned');
    expect(await site.linksOf(ana)).toEqual([]);
  });

  test('it signs in no account that holds more than whoever set it up, until one who does vouches', async () => {
    const site = await rig.newSite();
    await site.addMember('admin', { roleId: roleIds.administrator, secrets: { password } });
    const admin = await site.session('admin');
    const idp = await site.addOidc(peer, { by: admin });
    const [chief, ana] = [
      await site.addMember('chief', { roleId: roleIds.owner }),
      await site.addMember('ana'),
    ];
    const vouch = (caller) => caller(identityProviders.vouch, { providerId: idp.providerId });

    await idp.signIn(ana.claims);
    await site.call(users.edit, { uniqueUserId: ana.uniqueUserId, roleId: roleIds.owner });
    await idp.edit(site.owner, { name: 'Renamed by an owner' });
    expect(await vouch(admin)).toMatchObject({ rolesBeyondIt: ['Owner'], canVouch: false });
    for (const { claims } of [chief, ana])
      await expectRefusal(idp.signIn(claims), 'idpNotTrustedForAccount');

    await vouch(site.owner);
    expect((await idp.signIn(chief.claims)).state).toBe('enrolmentNeeded');
    const connection = { ...idp.connection, issuer: standIn.issuer };
    expect(await idp.edit(admin, { connection })).toMatchObject({ rolesBeyondIt: ['Owner'] });
  });
});

describe('signing in', () => {
  test('links by the verified address, is logged, and works once, for whoever began it', async () => {
    const { site, idp, ana } = await connected();
    const answer = await idp.authenticate({ ...ana.claims, email: ana.email.toUpperCase() });
    const elsewhere = { companyHostName: (await rig.newCompany()).companyHostName, answer };
    const abroad = rig.anyone(sessions.answer, { ...elsewhere, factor: 'provider' });
    await expectRefusal(abroad, 'idpSignInFailed');
    await expectRefusal(site.finish(answer.replace(/\..*/, '.other')), 'idpSignInFailed');

    const racing = [site.finish(answer), site.finish(answer)];
    expect(await outcomes(racing)).toEqual(['idpSignInFailed', 'ok']);
    expect(await site.linksOf(ana)).toMatchObject([{ providerId: idp.providerId }]);
    const filter = { uniqueUserId: ana.uniqueUserId, outcome: 'success' };
    expect((await site.call(signInLog.list, filter)).rows).toMatchObject([
      { factors: ['provider'] },
    ]);
  });

  test('refuses a wrong state, nonce or key, a replayed callback and a late one', async () => {
    const { site, idp, ana } = await connected();
    const alter = ({ searchParams }) => searchParams.has('nonce') && searchParams.set('nonce', 'x');
    await expectRefusal(idp.signIn(ana.claims, { alter }), 'idpAnswerRefused');
    expect(await site.lastFault()).toContain('nonce');

    peer.publishesOtherKey = true;
    await expectRefusal(idp.signIn(ana.claims), 'idpAnswerRefused');
    peer.publishesOtherKey = false;
    expect(await site.lastFault()).toContain('signature');

    const callback = async () => browse((await idp.begin()).url, { stopsAt: '/callback?code' });
    const [first, late, other] = [await callback(), await callback(), await idp.begin()];
    const withState = (state) => first.href.replace(/state=[^&]+/, `state=${state}`);
    expect(codeAt(await browse(withState('made-up'), {}))).toBeNull();
    const crossed = await browse(withState(new URL(other.url).searchParams.get('state')), {});
    await expectRefusal(site.finish(other.answerWith(codeAt(crossed))), 'idpAnswerRefused');
    expect(codeAt(await browse(first, {}))).not.toBeNull();
    expect(codeAt(await browse(first, {}))).toBeNull();
    rig.clock.now += 11 * minute;
    expect(codeAt(await browse(late, {}))).toBeNull();
    expect(await site.linksOf(ana)).toEqual([]);
  });

  test('links no address that is unverified, outside its domains, or a look-alike', async () => {
    const { site, idp, ana } = await connected();
    const second = await prove(rig, site.call, `sub.${site.domain}`);
    await site.addPerson({ email: `ana@${second.domainName}` });
    for (const [claims, error] of [
      [{ email_verified: false }, 'idpAddressUnverified'],
      [{ email_verified: undefined }, 'idpAddressUnverified'],
      [{ email: `ana@${second.domainName}` }, 'idpDomainForeign'],
      [{ email: `nobody@${site.domain}` }, 'idpNoAccount'],
      [{ email: `ａna@${site.domain}` }, 'idpNoAccount'],
    ])
      await expectRefusal(idp.signIn({ ...ana.claims, ...claims }), error);
    const { message } = await failure(idp.signIn({ ...ana.claims, email: undefined }));
    expect(message).toContain(`${idp.providerId} gave no verified`);
    const [, refused] = (await site.call(signInLog.list, {})).rows;
    expect(refused).toMatchObject({ factors: ['provider'], reason: 'idpNoAccount' });
  });

  test("a newcomer with a leaver's address inherits nothing, and a renamed person keeps everything", async () => {
    const { site, idp, ana } = await connected();
    await idp.signIn(ana.claims);
    const newcomer = { ...ana.claims, sub: 'newcomer' };
    await expectRefusal(idp.signIn(newcomer), 'idpLinkedToAnother');
    const renamed = { ...ana.claims, email: `ana.new@${site.domain}` };
    expect(await site.whoIs(await idp.signIn(renamed))).toBe('ana');

    await site.call(users.offboard, selected(ana));
    await expectRefusal(idp.signIn(newcomer), 'accountInactive');
    expect(await site.linksOf(ana)).toEqual([]);
  });

  test('removing a link needs a check of the caller, and signs the person out', async () => {
    const { site, idp, ana } = await connected();
    const session = site.sessionAfter(await idp.signIn(ana.claims));
    const link = { uniqueUserId: ana.uniqueUserId, providerId: idp.providerId };
    await expectRefusal(site.call(identityProviders.unlink, link), 'verificationNeeded');
    await site.call(identityProviders.unlink, { ...link, verification });
    await expectRefusal(session(sessions.operator), 'unauthorized');
    await expectRefusal(site.call(identityProviders.unlink, link), 'identityLinkNotFound');
    expect(await site.whoIs(await idp.signIn({ ...ana.claims, sub: 'remade' }))).toBe('ana');
  });

  test('the policy, a lock and deactivation still apply, and no application or EPCS takes it', async () => {
    const { site, idp, ana } = await connected({ secrets: { pin } });
    const { verify } = await addApplication(rig, site);
    const answer = await idp.authenticate(ana.claims);
    const verifying = verify({ userName: 'ana', factor: 'provider', answer });
    await expectRefusal(verifying, 'factorNotExpected');
    expect(objectionToFactor('provider', [])).toBe('factorDoesNotCount');

    await demand(site.call, { first: ['password'] });
    await expectRefusal(idp.signIn(ana.claims), 'firstFactorNotAllowed');
    await demand(site.call, { first: ['provider'], second: ['pin'] });
    const { flowId, challenges } = await idp.signIn(ana.claims);
    expect(challenges).toMatchObject([{ factor: 'pin' }]);
    const step = await rig.anyone(sessions.answer, { flowId, factor: 'pin', answer: pin });
    expect(await site.whoIs(step)).toBe('ana');

    await site.call(users.setLock, { ...selected(ana), status: 2, reason: 'Under review' });
    await expectRefusal(idp.signIn(ana.claims), 'accountLocked');
    await site.call(users.setLock, { ...selected(ana), status: 0 });
    await site.deactivate(ana);
    await expectRefusal(idp.signIn(ana.claims), 'accountInactive');
  });

  test('a required provider is the only way in, except for owners, and tells a stranger nothing', async () => {
    const { site, idp, ana } = await connected({ secrets: { password } });
    await site.addMember('chief', { roleId: roleIds.owner, secrets: { password } });
    await site.addPerson({ userName: 'locum', email: 'a@agency.example', secrets: { password } });
    const other = await site.addOidc(peer);
    await site.call(identityProviders.setUse, { providerId: idp.providerId, use: 'required' });

    expect(await failure(site.signIn('ana', 'wrong'))).toEqual(await failure(site.signIn('none')));
    await expectRefusal(site.signIn('ana'), 'idpRequired');
    await expectRefusal(other.signIn(ana.claims), 'idpRequired');
    expect(await site.whoIs(await idp.signIn(ana.claims))).toBe('ana');
    for (const name of ['chief', 'locum'])
      expect(await site.whoIs(await site.signIn(name))).toBe(name);

    await site.call(identityProviders.delete, { providerId: idp.providerId });
    expect(await site.whoIs(await site.signIn('ana'))).toBe('ana');
    expect(await site.linksOf(ana)).toEqual([]);
  });

  test('no rule can leave the owners with the provider alone', async () => {
    const { site, idp, ana } = await connected({ roleId: roleIds.owner });
    await idp.signIn(ana.claims);
    const name = 'Provider alone';
    const { workflowId } = await site.call(policies.saveWorkflow, { name, first: ['provider'] });
    const saving = site.call(policies.saveRule, { name, action: 'demand', workflowId });
    await expectRefusal(saving, 'ownersLockedOut');
  });

  test("a console, and a confirmation, need the person's own credentials and not the browser's session", async () => {
    const { site, idp, ana } = await connected();
    const [cookies, ben] = [new Map(), await site.addMember('ben')];
    const { refreshToken } = await idp.signIn(ana.claims, { cookies });
    const alter = ({ searchParams }) =>
      ['prompt', 'max_age'].map((one) => searchParams.delete(one));
    const atConsole = { cookies, returnPort: 50_000 };
    await expectRefusal(idp.signIn(ana.claims, { ...atConsole, alter }), 'idpDidNotAsk');
    const before = peer.logins;
    await idp.signIn(ana.claims, atConsole);
    expect(peer.logins).toBe(before + 1);

    rig.clock.now += 6 * minute;
    const as = site.sessionAfter(await rig.anyone(sessions.refresh, { refreshToken }));
    const setPin = () => as(selfService.setPin, { newPin: pin });
    const confirm = async (...given) =>
      as(sessions.confirmIdentity, {
        factor: 'provider',
        answer: await idp.authenticate(...given),
      });
    expect((await as(sessions.freshFactors)).challenges).toMatchObject([{ factor: 'provider' }]);
    await expectRefusal(confirm(ana.claims, { as, cookies, alter }), 'idpDidNotAsk');
    await expectRefusal(confirm(ben.claims, { as }), 'idpOtherPerson');
    await expectRefusal(confirm(ana.claims), 'promptExpired');
    await expectRefusal(setPin(), 'freshFactorNeeded');
    await confirm(ana.claims, { as, cookies });
    await setPin();
  });
});

describe('against stand-ins', () => {
  test("Microsoft's address counts only with xms_edov, in its tenant, and `oid` is the person", async () => {
    const site = await rig.newSite();
    const connection = { type: 1, tenantId, authority: standIn.origin };
    const [idp, ana] = [await site.addOidc(standIn, { connection }), await site.addMember('ana')];
    const claims = { ...ana.claims, oid: randomUUID(), tid: tenantId };
    await expectRefusal(idp.signIn(claims), 'idpAddressUnverified');
    const verified = { ...claims, xms_edov: true };
    await expectRefusal(idp.signIn({ ...verified, tid: randomUUID() }), 'idpAnswerRefused');
    await idp.signIn(verified);
    expect(await site.whoIs(await idp.signIn({ ...claims, sub: 'of another app' }))).toBe('ana');
  });

  test('at a console, the session that the last person left with Google is refused', async () => {
    const site = await rig.newSite();
    const connection = { type: 2, issuer: standIn.issuer };
    const [idp, ana] = [await site.addOidc(standIn, { connection }), await site.addMember('ana')];
    const claims = { ...ana.claims, hd: site.domain };
    // Google asks nobody again. With Session age claims on, it says when they last signed in.
    const asGoogle = (maxAge) => ({
      cookies,
      returnPort: 50_000,
      alter({ searchParams }) {
        if (!searchParams.has('claims')) return;
        if (maxAge) searchParams.set('max_age', maxAge);
        else searchParams.delete('max_age');
      },
    });
    const cookies = new Map();
    expect(await site.whoIs(await idp.signIn(claims, asGoogle('99999')))).toBe('ana');
    await expectRefusal(idp.signIn(claims, asGoogle('99999')), 'idpDidNotAsk');
    await expectRefusal(idp.signIn(claims, asGoogle()), 'idpDidNotAsk');
    expect(await site.whoIs(await idp.signIn(claims, { cookies }))).toBe('ana');

    // Whoever has a second factor to give is not kept out by that.
    const { uniqueUserId } = ana;
    await enrolApp(rig, await site.call(phones.startEnrolment, { uniqueUserId, verification }));
    expect((await idp.signIn(claims, asGoogle())).challenges).toMatchObject([{ factor: 'totp' }]);
  });

  test("Google's counts only with a proven `hd`, and it is not offered for a confirmation", async () => {
    const site = await rig.newSite();
    const connection = { type: 2, issuer: standIn.issuer };
    const [idp, ana] = [await site.addOidc(standIn, { connection }), await site.addMember('ana')];
    for (const hd of [undefined, 'other.example'])
      await expectRefusal(idp.signIn({ ...ana.claims, hd }), 'idpAddressUnverified');
    const step = await idp.signIn({ ...ana.claims, hd: site.domain }, { returnPort: 50_000 });
    const as = site.sessionAfter(step);
    expect(await as(identityProviders.mine)).toEqual({ rows: [] });
    await expectRefusal(idp.begin({ as }), 'identityProviderNotFound');
  });
});
