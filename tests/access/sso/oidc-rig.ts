import { sso } from '#contract/access/sso';
import { relyingParty } from './relying-party.ts';
import { newBrowser, newHospital } from './rig.ts';

export const callback = 'https://rota.harbour.example/callback';

export async function withOidc(rig, settings, given) {
  const hospital = given ?? (await newHospital(rig));
  const name = given ? 'Second' : 'Rota';
  const application = await hospital.add(name, {
    kind: 'oidc',
    redirectUris: [callback],
    ...settings,
  });
  const { applicationId } = application;
  const { issuer } = await hospital.call(sso.oidcValues, { applicationId });
  const party = await relyingParty(issuer, application);

  async function arrive(browser = newBrowser(rig), parameters) {
    const request = await party.begin(parameters);
    return { ...request, ...(await browser.open(request.url)), browser };
  }
  async function signInToIt(browser, parameters) {
    const { passAs, finish } = await arrive(browser, parameters);
    return finish((await passAs(hospital.nurse)).leftFor);
  }
  return { ...hospital, application, applicationId, issuer, party, arrive, signInToIt };
}
