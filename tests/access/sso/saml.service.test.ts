import { deflateRawSync } from 'node:zlib';
import samlify from 'samlify';
import { beforeEach, expect, test } from 'vitest';
import { applications } from '#contract/access/applications';
import { sso } from '#contract/access/sso';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { dashboard } from '#contract/support/dashboard';
import { newCertificate } from '#service/platform/core';
import { day, expectRefusal, failure, minute, selected, useService } from '#tests/rigs/service.ts';
import { newBrowser, newHospital } from './rig.ts';
import { noXmlsec, serviceProvider, xmlsecVerifies } from './saml-party.ts';

const rig = useService();
// The application checks an assertion's times by the real clock.
beforeEach(() => void (rig.clock && (rig.clock.now = Date.now())));

const consumer = 'https://labs.harbour.example/acs';
const usual = { kind: 'saml', entityId: 'urn:harbour:labs', consumerUrls: [consumer] };
const theirKey = newCertificate({
  commonName: 'Labs',
  notBefore: Date.now() - day,
  notAfter: Date.now() + 100 * day,
});

const unescaped = (text) =>
  text
    .replaceAll('&quot;', '"')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');

function formIn(html) {
  const inputs = [...html.matchAll(/name="(SAML\w+|RelayState)" value="([^"]*)"/g)];
  const fields = Object.fromEntries(inputs.map(([, name, value]) => [name, unescaped(value)]));
  const xml = Buffer.from(fields.SAMLResponse ?? '', 'base64').toString();
  return { action: /action="([^"]*)"/.exec(html)[1], fields, xml };
}

async function withSaml(more) {
  const hospital = await newHospital(rig);
  const application = await hospital.add('Labs', { ...usual, ...more });
  const { applicationId } = application;
  const values = await hospital.call(sso.samlValues, { applicationId });
  const party = (options) => serviceProvider(values, application.settings, options);
  const arrive = async (asker, { relayState = '', browser = newBrowser(rig) } = {}) =>
    browser.open(await asker.getAuthorizeUrlAsync(relayState, undefined, {}));
  const answerAt = async (page) => formIn((await page.passAs(hospital.nurse)).html);
  return { ...hospital, application, applicationId, values, party, arrive, answerAt };
}

test("a request is answered with the mapped attributes, and people's text stays text", async () => {
  const { party, arrive, answerAt, call, nurse, values } = await withSaml({
    attributes: [
      { name: 'urn:oid:2.5.4.4', source: 'lastName' },
      { name: 'memberOf', source: 'groups' },
      { name: 'site', source: 'fixed', value: '{issuer} & "North"' },
      { name: 'department', source: 'department' },
    ],
  });
  const lastName = "O'Neil </saml:AttributeValue><!-- $& {id}";
  await call(users.edit, { uniqueUserId: nurse.uniqueUserId, lastName });
  for (const groupName of ['Nights', 'Ward 4'])
    await call(groups.add, { groupName, ...selected(nurse) });
  const asker = party({ validateInResponseTo: 'always' });
  const relayState = '/results?a=1&b="><script>';
  const { action, fields, xml } = await answerAt(await arrive(asker, { relayState }));

  expect([action, fields.RelayState]).toEqual([consumer, relayState]);
  const { profile } = await asker.validatePostResponseAsync(fields);
  expect([profile.nameID, profile.attributes]).toEqual([
    nurse.email,
    { 'urn:oid:2.5.4.4': lastName, memberOf: ['Nights', 'Ward 4'], site: '{issuer} & "North"' },
  ]);
  if (noXmlsec) return;
  expect(xmlsecVerifies(xml, values.key.certificate)).toBe(true);
  expect(xmlsecVerifies(xml.replace('Nights', 'Owners'), values.key.certificate)).toBe(false);
  expect(xmlsecVerifies(xml, (await theirKey).certificate)).toBe(false);
});

test('a sign-in can begin at Lanyard, unless that is switched off, and its answer is given once', async () => {
  const { party, values, nurse, call, applicationId } = await withSaml({
    nameId: 'uniqueUserId',
    relayState: '/home',
  });
  const browser = newBrowser(rig);
  const page = await browser.open(values.startUrl);
  await page.signIn(nurse);
  const { url } = await page.ask();
  const { fields, xml } = formIn((await browser.open(url)).html);
  expect((await party().validatePostResponseAsync(fields)).profile.nameID).toBe(nurse.uniqueUserId);
  expect([fields.RelayState, xml.includes('InResponseTo')]).toEqual(['/home', false]);
  expect(await browser.open(url)).toEqual({ error: 'signOnExpired' });

  await call(applications.edit, {
    applicationId,
    settings: { ...usual, allowsUnsolicited: false },
  });
  expect(await browser.open(values.startUrl)).toEqual({ error: 'unsolicitedRefused' });
});

test('a wrong consumer, an unknown or deactivated application, and rubbish are turned away', async () => {
  const { party, arrive, values, call, application, applicationId, signInsTo, log } =
    await withSaml();
  const errorOf = async (options) => (await arrive(party(options))).error;
  expect(await errorOf({ callbackUrl: `${consumer}/../other` })).toBe('returnAddressUnknown');
  expect((await signInsTo(application))[0].reason).toBe('returnAddressUnknown');
  expect(await errorOf({ issuer: 'urn:stranger' })).toBe('applicationUnknown');

  expect((await log({ event: 'signIn' }))[0].detail.problem).toBe('urn:stranger');
  expect(await errorOf({ entryPoint: values.signOnUrl.replace('company-', 'nobody-') })).toBe(
    'applicationUnknown',
  );

  const other = await rig.newCompany();
  const theirs = values.signOnUrl.replace(/company-[^/]*/, other.companyHostName);
  expect(await errorOf({ entryPoint: theirs })).toBe('applicationUnknown');
  expect(
    await newBrowser(rig).open(values.startUrl.replace(/company-[^/]*/, other.companyHostName)),
  ).toEqual({ error: 'applicationUnknown' });

  const bomb = `<AuthnRequest ID="a"><Issuer>${usual.entityId}</Issuer>${' '.repeat(1e6)}</AuthnRequest>`;
  for (const text of ['', 'not XML', '<!DOCTYPE a><a/>', bomb]) {
    const query = new URLSearchParams({ SAMLRequest: deflateRawSync(text).toString('base64') });
    expect(await newBrowser(rig).open(`${values.signOnUrl}?${query}`)).toEqual({
      error: 'samlRequestUnreadable',
    });
  }
  const indexed = `<AuthnRequest ID="a" AssertionConsumerServiceIndex="1"><Issuer>${usual.entityId}</Issuer></AuthnRequest>`;
  const byIndex = () =>
    newBrowser(rig).open(
      `${values.signOnUrl}?${new URLSearchParams({ SAMLRequest: btoa(indexed) })}`,
    );
  expect((await byIndex()).ticket).toBeDefined();
  await call(applications.edit, {
    applicationId,
    settings: { ...usual, consumerUrls: [consumer, `${consumer}2`] },
  });
  expect((await byIndex()).error).toBe('returnAddressUnknown');

  await call(applications.setStatus, { applicationId, status: 'inactive' });
  expect(await errorOf()).toBe('applicationUnknown');
});

test('someone unassigned, or with nothing to be named by, gets no assertion', async () => {
  const { party, arrive, nurse, call, applicationId } = await withSaml({
    nameId: 'employeeNumber',
  });
  await expectRefusal((await arrive(party())).passAs(nurse), 'nameIdMissing');
  await call(users.edit, { uniqueUserId: nurse.uniqueUserId, employeeNumber: 'E-7' });

  const browser = newBrowser(rig);
  const page = await arrive(party(), { browser });
  await page.signIn(nurse);
  const { url } = await page.ask();
  await call(applications.unassign, { applicationId, ...selected(nurse) });
  expect(await browser.open(url)).toEqual({ error: 'signOnExpired' });
  await expectRefusal((await arrive(party())).signIn(nurse), 'notAssigned');
});

test("with the application's certificate, only its signed requests pass, by either binding", async () => {
  const { key: privateKey, certificate } = await theirKey;
  const { party, arrive, values } = await withSaml({ requestCertificate: certificate });
  expect((await arrive(party())).error).toBe('samlRequestUnsigned');
  expect((await arrive(party({ privateKey, signatureAlgorithm: 'sha1' }))).error).toBe(
    'samlRequestUnsigned',
  );
  const url = await party({ privateKey }).getAuthorizeUrlAsync('a/b c', undefined, {});
  expect((await newBrowser(rig).open(url)).ticket).toBeDefined();
  expect((await newBrowser(rig).open(url.replace('RelayState=a', 'RelayState=x'))).error).toBe(
    'samlRequestUnsigned',
  );

  const post = async (options, change = (xml) => xml) => {
    const asker = party({
      ...options,
      authnRequestBinding: 'HTTP-POST',
      skipRequestCompression: true,
    });
    const xml = atob(formIn(await asker.getAuthorizeFormAsync('')).fields.SAMLRequest);
    const body = new URLSearchParams({ SAMLRequest: btoa(change(xml)) });
    return newBrowser(rig).open(values.signOnUrl, {
      method: 'POST',
      body,
      headers: { origin: 'https://labs.harbour.example' },
    });
  };
  expect((await post({ privateKey })).ticket).toBeDefined();
  expect((await post({})).error).toBe('samlRequestUnsigned');
  expect(
    (await post({ privateKey }, (xml) => xml.replace('Version=', 'ForceAuthn="0" Version='))).error,
  ).toBe('samlRequestUnsigned');
});

test('ForceAuthn asks again, and IsPassive is told that it would have to', async () => {
  const { party, arrive, answerAt } = await withSaml();
  const browser = newBrowser(rig);
  await answerAt(await arrive(party(), { browser }));
  rig.clock.now += minute / 60;
  expect((await (await arrive(party(), { browser })).ask()).state).toBe('done');
  expect((await (await arrive(party({ forceAuthn: true }), { browser })).ask()).state).toBe(
    'signInNeeded',
  );
  const passive = party({ passive: true });
  const { fields } = formIn((await arrive(passive)).html);
  expect(await passive.validatePostResponseAsync(fields)).toEqual({
    profile: null,
    loggedOut: false,
  });
});

test("an application's metadata gives its settings, and bad settings are refused whole", async () => {
  const { party, call, add } = await withSaml();
  const { key: privateKey, certificate } = await theirKey;
  const metadata = party({ privateKey }).generateServiceProviderMetadata(null, certificate);
  expect(await call(sso.readMetadata, { metadata })).toEqual({
    entityId: usual.entityId,
    consumerUrls: [consumer],
    nameId: 'email',
    requestCertificate: certificate,
  });
  for (const bad of ['<a>', '<a/>', metadata.replace('HTTP-POST', 'PAOS')])
    await expectRefusal(call(sso.readMetadata, { metadata: bad }), 'samlMetadataUnreadable');

  await expectRefusal(add('Twin', usual), 'entityIdTaken');
  const fieldsOf = async (more) =>
    Object.keys((await failure(add('Bad', { ...usual, entityId: 'urn:b', ...more }))).fields);
  expect(await fieldsOf({ requestCertificate: 'abc' })).toEqual(['settings.requestCertificate']);
  expect(await fieldsOf({ consumerUrls: ['javascript:alert(1)'] })).toEqual([
    'settings.consumerUrls',
  ]);
  expect(await fieldsOf({ attributes: [{ name: 'a', source: 'fixed' }] })).toEqual([
    'settings.attributes',
  ]);
  expect((await call(applications.list)).total).toBe(1);
});

test('a certificate near its end needs attention, and the next is in the metadata before it signs', async () => {
  const { call, session, values, party, arrive, answerAt, applicationId } = await withSaml();
  const warnings = async () =>
    (await call(dashboard.attention)).rows
      .map(({ kind }) => kind)
      .filter((kind) => /Certificate/.test(kind));
  const published = async () =>
    [
      samlify
        .IdPMetadata(await (await fetch(values.entityId)).text())
        .getX509Certificate('signing'),
    ].flat().length;
  expect(samlify.IdPMetadata(values.metadata).getSingleSignOnService('redirect')).toBe(
    values.signOnUrl,
  );
  expect([await warnings(), await published()]).toEqual([[], 1]);

  const owner = await session();
  const next = await owner(sso.prepareKey, { use: 'saml' });
  expect(await published()).toBe(2);
  await owner(sso.activateKey, { keyId: next.keyId });
  expect(await published()).toBe(1);
  for (const { keyId } of [values.key, next]) await owner(sso.activateKey, { keyId });
  const asker = party({ idpCert: next.certificate });
  const { fields } = await answerAt(await arrive(asker));
  expect((await asker.validatePostResponseAsync(fields)).profile.issuer).toBe(values.entityId);

  const { certificate: requestCertificate } = await theirKey;
  await call(applications.edit, { applicationId, settings: { ...usual, requestCertificate } });
  rig.clock.now += 41 * day;
  expect(await warnings()).toEqual(['applicationCertificates']);
  rig.clock.now += 1000 * day;
  expect(await warnings()).toEqual(['ownCertificate', 'applicationCertificates']);
  rig.clock.now += 100 * day;
  await expectRefusal(
    (await session())(sso.activateKey, { keyId: values.key.keyId }),
    'certificateExpired',
  );
});
