import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { applications, categories } from '#contract/access/applications';
import { sso } from '#contract/access/sso';
import { expectRefusal, failure, password, useService } from '#tests/rigs/service.ts';
import { addApplication } from './rig.ts';

const rig = useService();
const oidc = { kind: 'oidc', redirectUris: ['https://rota.harbour.example/back'] };

test('categories sort applications, and deleting one leaves them', async () => {
  const [company, other] = [await rig.newCompany(), await rig.newCompany()];
  const { call } = company;
  const { categoryId } = await call(categories.save, { categoryName: 'Clinic' });
  await expectRefusal(call(categories.save, { categoryName: 'CLINIC' }), 'nameTaken');
  await call(categories.save, { categoryId, categoryName: 'Clinical' });
  await addApplication(rig, company, { categoryId });
  await addApplication(rig, company, { name: 'Rota', settings: oidc });
  await expectRefusal(addApplication(rig, other, { categoryId }), 'categoryNotFound');

  expect((await call(categories.list)).rows).toEqual([
    { categoryId, categoryName: 'Clinical', applications: 1 },
  ]);
  expect((await call(applications.list, { categoryId })).rows).toMatchObject([
    { categoryName: 'Clinical' },
  ]);
  expect((await call(applications.list, { kind: 'oidc' })).rows).toMatchObject([{ name: 'Rota' }]);
  await call(categories.delete, { categoryId });
  expect((await call(applications.list)).rows).toMatchObject([
    { categoryId: null },
    { categoryId: null },
  ]);
});

test('an icon is checked by its content, and a bad one changes nothing', async () => {
  const company = await rig.newCompany();
  const icon = PNG.sync.write(new PNG({ width: 8, height: 8 })).toString('base64');
  const { applicationId } = await addApplication(rig, company, { icon });
  const edit = (fields) => company.call(applications.edit, { applicationId, ...fields });
  const stored = async () => (await company.call(applications.icon, { applicationId })).icon;
  for (const bad of [btoa('<svg/>'), Buffer.alloc(101 * 1024).toString('base64')])
    expect((await failure(edit({ name: 'Renamed', icon: bad }))).fields).toHaveProperty('icon');
  expect((await edit({ description: 'EMR' })).name).toBe('Charts');
  expect(await stored()).toBe(`data:image/png;base64,${icon}`);
  expect([(await edit({ icon: null })).iconDigest, await stored()]).toEqual([null, null]);
});

test('settings are checked for their kind, which is fixed, and each change is logged', async () => {
  const company = await rig.newCompany();
  const { applicationId } = await addApplication(rig, company, { settings: oidc });
  const edit = (settings) => company.call(applications.edit, { applicationId, settings });
  await expectRefusal(edit({ kind: 'ldap' }), 'applicationKindFixed');
  await expectRefusal(company.call(sso.samlValues, { applicationId }), 'applicationOfOtherKind');
  for (const address of [
    'http://rota.example/',
    'https://*.example/',
    'https://a.example/#b',
    'javascript:a',
    'https://me@a.example',
    'rota',
  ])
    expect(
      (await failure(edit({ ...oidc, redirectUris: [address] }))).fields['settings.redirectUris'],
    ).toContain(address);

  const redirectUris = ['http://localhost:3000/back', 'example.harbour.rota:/back'];
  await edit({ ...oidc, redirectUris });
  expect(
    (await company.log({ event: 'applicationEdited', outcome: 'success' }))[0].changes,
  ).toEqual({
    redirectUris: {
      before: JSON.stringify(oidc.redirectUris),
      after: JSON.stringify(redirectUris),
    },
  });
});

test('an EMR can name people by their employee number, if it is theirs alone', async () => {
  const company = await rig.newCompany();
  const { verify } = await addApplication(rig, company, {
    settings: { kind: 'epic', emrIdIs: 'employeeNumber' },
  });
  const { uniqueUserId } = await company.addPerson({
    employeeNumber: '0042',
    secrets: { password },
  });
  const signIn = (emrId, purpose) =>
    verify({ emrId, purpose, factor: 'password', answer: password });
  expect((await signIn('0042')).user.uniqueUserId).toBe(uniqueUserId);
  await expectRefusal(signIn('42'), 'userNotFound');
  await expectRefusal(signIn('0042', 'epcs'), 'notPrescriber');
  await company.addPerson({ employeeNumber: '0042' });
  await expectRefusal(signIn('0042'), 'emrIdShared');
});
