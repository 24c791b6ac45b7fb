import { decodeProtectedHeader } from 'jose';
import { describe, expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { sessionReport } from '#contract/access/session-report';
import { sso } from '#contract/access/sso';
import { groups } from '#contract/people/groups';
import { sessions } from '#contract/sign-in/sessions';
import { day, expectRefusal, minute, selected, useService } from '#tests/rigs/service.ts';
import { callback, withOidc } from './oidc-rig.ts';
import { oauthError, relyingParty } from './relying-party.ts';
import { newBrowser } from './rig.ts';

const rig = useService();

describe('the code flow', () => {
  test('gives signed claims with groups, and a refresh token that works once', async () => {
    const { party, nurse, call, signInToIt, caller } = await withOidc(rig);
    await call(groups.add, { groupName: 'Ward 4', ...selected(nurse) });
    const tokens = await signInToIt();
    const claims = {
      sub: nurse.uniqueUserId,
      name: 'Zoë Okafor',
      email: nurse.email,
      email_verified: false,
      groups: ['Ward 4'],
    };
    expect(tokens.claims()).toMatchObject({ ...claims, amr: ['pwd'] });
    expect(await party.userInfo(tokens)).toMatchObject(claims);

    const stored = await rig.runtime
      .read(caller)
      .db.selectFrom('oidcRecords')
      .selectAll()
      .execute();
    for (const token of [tokens.access_token, tokens.refresh_token])
      expect(JSON.stringify(stored)).not.toContain(token);

    const renewed = await party.refresh(tokens);
    expect(await party.isActive(renewed)).toBe(true);
    expect(await oauthError(party.refresh(tokens))).toBe('invalid_grant');
    expect(await oauthError(party.refresh(renewed))).toBe('invalid_grant');
  });

  test('tells only what the scopes ask for', async () => {
    const { party, signInToIt, nurse } = await withOidc(rig);
    const tokens = await signInToIt(undefined, { scope: 'openid offline_access' });
    expect(await party.userInfo(tokens)).toEqual({ sub: nurse.uniqueUserId });
  });

  test('a code that comes twice is refused and logged, and takes its tokens with it', async () => {
    const { party, nurse, arrive, log } = await withOidc(rig);
    const { passAs, finish } = await arrive();
    const { leftFor } = await passAs(nurse);
    const tokens = await finish(leftFor);
    expect(await oauthError(finish(leftFor))).toBe('invalid_grant');
    expect(await oauthError(party.userInfo(tokens))).toBe('invalid_token');
    expect(await log({ event: 'tokenRequested' })).toMatchObject([
      {
        outcome: 'failure',
        detail: { application: 'Rota', problem: expect.stringMatching(/already/) },
      },
    ]);
  });

  test('of two requests that race with one code, at most one gets tokens', async () => {
    const { nurse, arrive } = await withOidc(rig);
    const { passAs, finish } = await arrive();
    const { leftFor } = await passAs(nurse);
    const results = await Promise.all([1, 2].map(() => oauthError(finish(leftFor))));
    expect(results).toContain('invalid_grant');
  });

  test('needs the verifier, and the secret as it now is', async () => {
    const { nurse, arrive, owner, applicationId } = await withOidc(rig);
    const { passAs, finish } = await arrive();
    const { leftFor } = await passAs(nurse);
    expect(await oauthError(finish(leftFor, { pkceCodeVerifier: 'v'.repeat(43) }))).toBe(
      'invalid_grant',
    );
    await owner(applications.resetSecret, { applicationId });
    expect(await oauthError(finish(leftFor))).toBe('invalid_client');
  });

  test('PKCE can be waived, but not for a public client, whose own origin may call', async () => {
    const bare = { code_challenge: '', code_challenge_method: '' };
    const lenient = await withOidc(rig, { needsPkce: false });
    expect((await lenient.arrive(undefined, bare)).ticket).toBeDefined();

    const open = await withOidc(rig, { needsPkce: false, isPublic: true }, lenient);
    expect((await open.arrive(undefined, bare)).leftFor.searchParams.get('error')).toBe(
      'invalid_request',
    );
    expect((await open.signInsTo(open.application))[0].detail.problem).toContain('PKCE');
    const { access_token: token } = await open.signInToIt();
    const from = (origin) =>
      fetch(`${open.issuer}/userinfo`, { headers: { origin, authorization: `Bearer ${token}` } });
    const { origin } = new URL(callback);
    expect((await from(origin)).headers.get('access-control-allow-origin')).toBe(origin);
    expect((await from('https://other.example')).status).toBe(400);
  });

  test('native and local redirect addresses all work, or are refused when saved', async () => {
    const local = await withOidc(rig, {
      isPublic: true,
      redirectUris: ['http://localhost:5173/cb', 'https://localhost:5173/cb'],
    });
    const native = await withOidc(
      rig,
      { isPublic: true, redirectUris: ['example.harbour.rota:/cb', 'http://127.0.0.1/cb'] },
      local,
    );
    for (const [site, parameters] of [
      [local],
      [native],
      [native, { redirect_uri: 'http://127.0.0.1:4711/cb' }],
    ])
      expect((await site.arrive(undefined, parameters)).ticket).toBeDefined();
    const redirectUris = ['example.harbour.rota:/cb', 'https://localhost/cb'];
    await expectRefusal(local.add('Both', { kind: 'oidc', redirectUris }), 'invalidInput');
  });

  test('a redirect address that is not registered gets no redirect, and is logged', async () => {
    const { arrive, application, signInsTo } = await withOidc(rig);
    for (const address of [`${callback}/more`, 'https://other.example/callback'])
      expect((await arrive(undefined, { redirect_uri: address })).error).toBe(
        'returnAddressUnknown',
      );
    expect((await signInsTo(application))[0]).toMatchObject({
      reason: 'returnAddressUnknown',
      detail: { problem: 'https://other.example/callback' },
    });
  });

  test("another company's issuer knows neither the client nor its tokens", async () => {
    const [ours, theirs] = [await withOidc(rig), await withOidc(rig)];
    const tokens = await ours.signInToIt();
    const astray = await relyingParty(theirs.issuer, ours.application);
    expect(await newBrowser(rig).open((await astray.begin()).url)).toEqual({
      error: 'applicationUnknown',
    });
    expect(await oauthError(astray.refresh(tokens))).toBe('invalid_client');
    expect(await oauthError(theirs.party.refresh(tokens))).toBe('invalid_grant');
    expect(await oauthError(theirs.party.userInfo(tokens))).toBe('invalid_token');
  });

  test('its secret opens no other way to try passwords', async () => {
    const { application, nurse } = await withOidc(rig);
    const { applicationKey, applicationSecret } = application;
    const input = {
      applicationKey,
      applicationSecret,
      address: '10.0.0.1',
      userName: nurse.userName,
    };
    await expectRefusal(rig.anyone(applications.verify, input), 'applicationCredentialInvalid');
  });
});

describe('tokens stop at their next use', () => {
  const endings = {
    'the person is deactivated': ({ deactivate, nurse }) => deactivate(nurse),
    async 'they lose the application, even for a moment'({ call, applicationId, nurse }) {
      for (const change of [applications.unassign, applications.assign])
        await call(change, { applicationId, ...selected(nurse) });
    },
    'they are signed out everywhere': ({ call, nurse }) => call(sessions.endAll, selected(nurse)),
    "the application's sessions are ended": ({ call, applicationId }) =>
      call(sessionReport.endMatching, { applicationId }),
    'the browser’s session is ended': ({ call }) =>
      call(sessionReport.endMatching, { kind: 'browser' }),
    'the application gives them up': ({ party }, tokens) => party.revoke(tokens),
    'the session has had its hours': () => (rig.clock.now += day),
    async 'the application is deactivated, even for a moment'({ call, applicationId }) {
      for (const status of ['inactive', 'active'])
        await call(applications.setStatus, { applicationId, status });
    },
  };
  test('whatever the cause', async () => {
    for (const [cause, end] of Object.entries(endings)) {
      const site = await withOidc(rig);
      const tokens = await site.signInToIt();
      await end(site, tokens);
      const { userInfo, refresh, isActive } = site.party;
      expect([
        cause,
        await isActive(tokens),
        await oauthError(userInfo(tokens)),
        await oauthError(refresh(tokens)),
      ]).toEqual([cause, false, 'invalid_token', 'invalid_grant']);
    }
  });

  test('but not because the browser has been idle', async () => {
    const { party, signInToIt, arrive } = await withOidc(rig);
    const browser = newBrowser(rig);
    const tokens = await signInToIt(browser);
    rig.clock.now += 45 * minute;
    await expectRefusal(browser.call(sessions.operator), 'unauthorized');
    expect((await (await arrive(browser)).ask()).state).toBe('signInNeeded');
    expect(await oauthError(party.refresh(tokens))).toBe('ok');
  });
});

describe('signing out', () => {
  const farewell = 'https://rota.harbour.example/bye';

  test('with an ID token ends every application of that browser, and returns', async () => {
    const first = await withOidc(rig, { postLogoutRedirectUris: [farewell] });
    const second = await withOidc(rig, {}, first);
    const browser = newBrowser(rig);
    const tokens = await first.signInToIt(browser);
    const { goOn, finish } = await second.arrive(browser);
    const others = await finish((await goOn()).leftFor);

    // Working in an application leaves the browser's own session idle.
    rig.clock.now += 40 * minute;
    await expectRefusal(browser.call(sessions.operator), 'unauthorized');
    const page = await browser.open(
      first.party.signOutUrl({
        id_token_hint: tokens.id_token,
        post_logout_redirect_uri: farewell,
        state: 'a b',
      }),
    );
    expect((await page.goOn()).leftFor.href).toBe(`${farewell}?state=a+b`);
    expect(await oauthError(first.party.refresh(tokens))).toBe('invalid_grant');
    expect(await oauthError(second.party.refresh(others))).toBe('invalid_grant');
    expect(await first.log({ event: 'signOut' })).toMatchObject([
      { detail: { application: 'Rota' } },
    ]);
  });

  test('without one asks first, and follows no unregistered address', async () => {
    const { party, signInToIt } = await withOidc(rig);
    const browser = newBrowser(rig);
    const tokens = await signInToIt(browser);
    const forged = `${tokens.id_token.slice(0, -6)}AAAAAA`;
    const page = await browser.open(
      party.signOutUrl({ id_token_hint: forged, post_logout_redirect_uri: farewell }),
    );
    expect(await page.ask()).toEqual({ state: 'confirmationNeeded' });
    expect(await party.isActive(tokens)).toBe(true);
    expect(await page.ask({ isConfirmed: true })).toEqual({ state: 'done', url: null });
    expect(await party.isActive(tokens)).toBe(false);
  });
});

test('a key is published before it signs, and after, until it is deleted', async () => {
  const { owner, issuer, application, party, signInToIt } = await withOidc(rig);
  const published = async () => (await (await fetch(`${issuer}/jwks`)).json()).keys;
  const signer = (tokens) => decodeProtectedHeader(tokens.id_token).kid;
  const next = await owner(sso.prepareKey, { use: 'oidc' });
  await expectRefusal(owner(sso.prepareKey, { use: 'oidc' }), 'signingKeyWaiting');
  const before = await signInToIt();
  const old = signer(before);
  expect(await published()).toMatchObject([{ kid: old }, { kid: next.keyId }]);
  expect((await published()).filter(({ d }) => d)).toEqual([]);

  await expectRefusal(owner(sso.deleteKey, { keyId: old }), 'signingKeyInUse');
  await owner(sso.activateKey, { keyId: next.keyId });
  const after = await party.refresh(before);
  expect(signer(after)).toBe(next.keyId);
  expect(await published()).toHaveLength(2);
  await owner(sso.deleteKey, { keyId: old });
  expect(await published()).toMatchObject([{ kid: next.keyId }]);
  expect(signer(await (await relyingParty(issuer, application)).refresh(after))).toBe(next.keyId);
});
