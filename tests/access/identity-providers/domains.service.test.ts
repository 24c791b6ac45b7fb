import { describe, expect, onTestFinished, test } from 'vitest';
import { identityProviders } from '#contract/access/identity-providers';
import { expectRefusal } from '#tests/rigs/service.ts';
import { startOidc } from './oidc-server.ts';
import { useProviders } from './rig.ts';

const rig = useProviders();

describe('domains', () => {
  test('only its own record proves one, and then for one company at a time', async () => {
    const [{ call, domain, domainId }, rival] = [await rig.newSite(), await rig.newCompany()];
    await expectRefusal(call(identityProviders.addDomain, { domainName: domain }), 'domainExists');
    const claim = await rival.call(identityProviders.addDomain, {
      domainName: `@${domain.toUpperCase()}.`,
    });
    expect(claim).toMatchObject({ recordName: `_lanyard.${domain}`, provenAt: null });
    const check = () => rival.call(identityProviders.checkDomain, { domainId: claim.domainId });

    await expectRefusal(check(), 'domainRecordMissing');
    rig.dns.zone.delete(claim.recordName);
    await expectRefusal(check(), 'domainRecordMissing');
    rig.dns.zone.set(claim.recordName, 'fails');
    await expectRefusal(check(), 'domainLookupFailed');
    rig.dns.zone.set(claim.recordName, [claim.recordValue]);
    await expectRefusal(check(), 'domainTaken');
    expect((await rival.call(identityProviders.domains)).rows).toEqual([claim]);

    await call(identityProviders.removeDomain, { domainId });
    expect((await check()).provenAt).not.toBeNull();
  });

  test('a provider takes only proven ones, needs one to be on, and keeps it from removal', async () => {
    const [site, peer] = [await rig.newSite(), await startOidc()];
    onTestFinished(() => peer.close());
    const idp = await site.addOidc(peer);
    await site.call(identityProviders.addDomain, { domainName: 'unproven.example' });
    await expectRefusal(idp.edit(site.owner, { domains: ['unproven.example'] }), 'domainNotProven');
    await expectRefusal(idp.edit(site.owner, { domains: [] }), 'identityProviderHasNoDomain');
    const removing = site.call(identityProviders.removeDomain, { domainId: site.domainId });
    await expectRefusal(removing, 'domainInUse');
  });
});
