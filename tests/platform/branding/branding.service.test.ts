import { expect, test } from 'vitest';
import { branding, contrastRatio, textColourOn } from '#contract/platform/branding';
import { companies } from '#contract/platform/companies';
import { png } from '#tests/rigs/pictures.ts';
import { fc } from '#tests/rigs/seeded.ts';
import { expectRefusal, failure, useService } from '#tests/rigs/service.ts';

const rig = useService();
const base64 = (bytes) => Buffer.from(bytes).toString('base64');

test('anyone can fetch a look by host name, and gets the pictures again only when the version has moved', async () => {
  const company = await rig.newCompany();
  const fetchLook = (versionId) =>
    rig.anyone(branding.forHost, { hostName: company.companyHostName, versionId });
  const [logo, background] = [base64(png(4, 4)), base64(png(4, 4, { padding: 1_040_000 }))];
  await company.call(branding.save, { logo, background, primaryColor: '#FF9900' });
  await company.call(companies.saveLanguages, { languages: ['es', 'en'], defaultLanguage: 'es' });
  expect(await fetchLook()).toMatchObject({
    versionId: 1,
    branding: { logo: `data:image/png;base64,${logo}`, primaryColor: '#ff9900' },
  });
  expect(await fetchLook(1)).toEqual({
    versionId: 1,
    branding: null,
    companyName: 'Harbour General',
    languages: ['en', 'es'],
    defaultLanguage: 'es',
  });

  expect((await company.call(branding.save, { logo })).versionId).toBe(1);
  await company.call(branding.save, { logo: null });
  expect(await fetchLook(1)).toMatchObject({
    versionId: 2,
    branding: { logo: null, primaryColor: '#ff9900' },
  });
  expect((await company.log())[0].changes).toEqual({
    logo: { before: expect.stringMatching(/^picture .{8}$/), after: null },
  });
  await expectRefusal(rig.anyone(branding.forHost, { hostName: 'nobody' }), 'companyNotFound');
});

test.for([
  [
    'an SVG that calls itself a PNG',
    { logo: `data:image/png;base64,${base64('<svg onload="x"/>')}` },
    /not a PNG or JPEG/,
  ],
  ['a picture that is cut short', { logo: base64(png(40, 40).subarray(0, 60)) }, /cut short/],
  ['a JPEG with nothing in it', { logo: base64([0xff, 0xd8, 0xff, 0xd9]) }, /cut short/],
  ['a logo over 250 KB', { logo: base64(png(4, 4, { padding: 256_000 })) }, /limit is 250 KB/],
  ['an icon over 100 KB', { favicon: base64(png(4, 4, { padding: 102_400 })) }, /limit is 100 KB/],
  [
    'a background over 1 MB',
    { background: base64(png(4, 4, { padding: 2 ** 20 })) },
    /limit is 1024 KB/,
  ],
  ['a small file with a vast size', { logo: base64(png(7000, 1)) }, /6000 pixels/],
  ['a colour that is not one', { primaryColor: 'red; background: url(x)' }, /colour/],
])('%s is refused, and nothing else of the change is kept', async ([, change, problem]) => {
  const { call } = await rig.newCompany();
  const { fields } = await failure(call(branding.save, { ...change, displayMessage: 'Hello' }));
  expect(fields).toEqual({ [Object.keys(change)[0]]: expect.stringMatching(problem) });
  expect((await call(branding.get)).versionId).toBe(0);
});

test('text is readable on every colour, orange among them', () => {
  expect(textColourOn('#ff9900')).toBe('#000000');
  const colour = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
  fc.assert(fc.property(colour, (ground) => contrastRatio(ground, textColourOn(ground)) >= 4.5));
});
