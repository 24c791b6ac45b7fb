import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { roleIds } from '#contract/people/roles';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { withOidc } from '#tests/access/sso/oidc-rig.ts';
import { oauthError } from '#tests/access/sso/relying-party.ts';
import { newBrowser } from '#tests/access/sso/rig.ts';
import { expectRefusal, password, verification } from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';
import { wardIn } from '#tests/sign-in/flow/rig.ts';

const rig = useWards({ publicUrl: undefined, trustedProxies: ['127.0.0.1'] });
const renew = ({ refreshToken }, call = rig.anyone) => call(sessions.refresh, { refreshToken });

async function closePortal({ call }) {
  await call(companies.saveSettings, { isUserPortalEnabled: false });
}

test('a rule that denies ends an open session at its next call, for good', async () => {
  const ward = await wardIn(rig, { roleId: roleIds.helpDesk });
  const { uniqueUserId } = await ward.addPerson();
  const [used, renewed] = [
    await ward.signIn(ward.who.userName),
    await ward.signIn(ward.who.userName),
  ];
  const { ruleId } = await ward.rule({ action: 'deny' });

  const reset = ward.sessionAfter(used)(factors.resetPassword, { uniqueUserId, verification });
  await expectRefusal(reset, 'unauthorized');
  await expectRefusal(renew(renewed), 'unauthorized');
  expect(await ward.log({ event: 'sessionRevoked' })).toMatchObject([
    { detail: { denial: 'policyDenied' } },
    { detail: { denial: 'policyDenied' } },
  ]);

  await ward.call(policies.deleteRule, { ruleId });
  await expectRefusal(renew(used), 'unauthorized');
});

test('a renewal goes by where it comes from, and by the workflow that is demanded now', async () => {
  const ward = await wardIn(rig);
  const networkIds = [await ward.network('10.20.0.0/16')];
  await ward.rule({ action: 'deny', networkIds, isOutside: true });
  const onSite = rig.from('10.20.4.17');
  const stays = await renew(await ward.beginFrom('10.20.4.17'), onSite);
  await expectRefusal(
    renew(await ward.beginFrom('10.20.4.17'), rig.from('198.51.100.7')),
    'unauthorized',
  );

  await ward.demand(['totp']);
  await expectRefusal(renew(stays, onSite), 'unauthorized');
});

test('enrolling a first factor does not end the session that did it', async () => {
  const ward = await wardIn(rig);
  const tokens = await ward.begin();
  await ward.giveApp();
  expect(await renew(tokens)).toHaveProperty('accessToken');
});

test("a rule that denies an application stops its tokens, and leaves another's", async () => {
  const rota = await withOidc(rig);
  const second = await withOidc(rig, {}, rota);
  const [denied, kept] = [await rota.signInToIt(), await second.signInToIt()];
  await rota.rule(rota.application);

  expect(await rota.party.isActive(denied)).toBe(false);
  expect(await oauthError(rota.party.refresh(denied))).toBe('invalid_grant');
  expect(await oauthError(second.party.refresh(kept))).toBe('ok');
});

test('closing the portal ends the sessions in it, but not what was opened from them', async () => {
  const rota = await withOidc(rig);
  const { companyHostName, nurse } = rota;
  const browser = newBrowser(rig);
  await browser.call(sessions.signIn, { companyHostName, userName: nurse.userName, password });
  const { goOn, finish } = await rota.arrive(browser);
  const tokens = await finish((await goOn()).leftFor);
  const atConsole = await rota.session(nurse.userName);

  await closePortal(rota);
  await expectRefusal(browser.call(sessions.operator), 'unauthorized');
  await expectRefusal(atConsole(sessions.operator), 'unauthorized');
  expect(await oauthError(rota.party.refresh(tokens))).toBe('ok');
  expect((await rota.owner(sessions.operator)).user.userName).toBe('owner');
});
