import { expect, test } from 'vitest';
import { companies, defaultSettings } from '../../contract/companies/index.ts';
import { failure, useService } from '../rigs/service.ts';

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
