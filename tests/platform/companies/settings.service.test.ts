import { expect, test } from 'vitest';
import { users } from '#contract/people/users';
import { companies, defaultSettings } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { expectRefusal, failure, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('a change keeps the other settings, is logged, and stays within the company', async () => {
  const [company, other] = [await rig.newCompany(), await rig.newCompany()];
  await company.call(companies.saveSettings, { pinLength: 8 });
  expect(await company.call(companies.saveSettings, { lockoutMinutes: 30 })).toEqual({
    ...defaultSettings,
    pinLength: 8,
    lockoutMinutes: 30,
  });
  expect((await company.log())[0].changes).toEqual({ lockoutMinutes: { before: 15, after: 30 } });
  expect(await other.call(companies.settings)).toEqual(defaultSettings);
});

test('a password rule that nothing could meet is refused', async () => {
  const password = { ...defaultSettings.password, minLength: 60 };
  const { fields } = await failure(
    (await rig.newCompany()).call(companies.saveSettings, { password }),
  );
  expect(fields).toEqual({ 'password.maxLength': 'The longest cannot be less than the shortest.' });
});

test.for([
  ['fullName', 'Grace Okoro'],
  ['firstNameLastInitial', 'Grace O.'],
  ['lastNameFirstInitial', 'Okoro G.'],
  ['initials', 'G. O.'],
])('in the format %s, shared screens show %s', async ([nameFormat, displayName]) => {
  const company = await rig.newCompany();
  await company.call(companies.saveCompany, { nameFormat, companyName: 'Harbour West' });
  expect(await (await company.session())(sessions.operator)).toMatchObject({
    displayName,
    company: { companyName: 'Harbour West' },
  });
});

test("the default language must be on offer, and a person's own choice is kept", async () => {
  const company = await rig.newCompany();
  await expectRefusal(
    company.call(companies.saveLanguages, { languages: ['en'], defaultLanguage: 'es' }),
    'invalidInput',
  );
  await company.call(companies.saveLanguages, { languages: ['es'], defaultLanguage: 'es' });
  expect(await company.call(companies.languages)).toEqual({
    languages: ['es'],
    defaultLanguage: 'es',
  });

  await (
    await company.session()
  )(users.chooseLanguage, { language: 'es' });
  expect((await (await company.session())(sessions.operator)).user.language).toBe('es');
});
