import { randomBytes } from 'node:crypto';
import { applications, categories } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { launcher } from '#contract/access/launcher';
import type { InputOf } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import type { Gateway } from '../service/gateway.ts';
import { signIn, type Call, type Member } from './call.ts';
import { simulatedSitePath } from './simulated-site.ts';

const week = 7 * 86_400_000;

async function addApplications(call: Call, url: string): Promise<string> {
  const category = async (categoryName: string) =>
    (await call(categories.save, { categoryName })).categoryId;
  const [clinical, workplace] = [await category('Clinical'), await category('Workplace')];
  const add = async (fields: InputOf<typeof applications.add>) =>
    (await call(applications.add, { isForEveryone: true, ...fields })).applicationId;

  await add({
    name: 'Lab results',
    description: 'A simulated site, opened in steps',
    categoryId: clinical,
    settings: {
      kind: 'rpa',
      url,
      steps: [
        { action: 'fill', target: '[name=username]', source: 'userName' },
        { action: 'fill', target: '[name=password]', source: 'password' },
        { action: 'click', target: '[type=submit]' },
        { action: 'wait', target: 'h2' },
      ],
    },
  });
  await add({
    name: 'Imaging viewer',
    description: 'A sample, which this computer will refuse',
    categoryId: clinical,
    settings: { kind: 'thickClient', program: '/opt/lakeside-sample/viewer' },
  });
  await add({
    name: 'Ward desktop',
    description: 'A sample, with no computer behind it',
    categoryId: workplace,
    settings: { kind: 'bridge', protocol: 'rdp', host: 'ward.lakeside.invalid' },
  });
  await add({
    name: 'Staff portal',
    description: 'A simulated site, with single sign-on',
    categoryId: workplace,
    settings: { kind: 'saml', entityId: 'urn:lakeside:portal', consumerUrls: [url] },
  });
  await add({
    name: 'Quality dashboards',
    description: 'A sample, with no site behind it',
    categoryId: clinical,
    settings: { kind: 'oidc', redirectUris: ['https://quality.lakeside.invalid/callback'] },
  });
  await add({ name: 'VPN', description: 'A sample', settings: { kind: 'ldap' } });
  return add({
    name: 'Ward rota',
    description: 'A simulated site',
    categoryId: workplace,
    settings: { kind: 'web', url },
  });
}

/** The clinician of the cast has her password stored, and covers for a colleague. */
export async function stockLauncher(
  gateway: Gateway,
  call: Call,
  members: Member[],
  sitePort: number,
): Promise<void> {
  const origin = `http://127.0.0.1:${sitePort}`;
  const applicationId = await addApplications(call, origin + simulatedSitePath);
  const named = (firstName: string) => members.find(({ person }) => person.firstName === firstName);
  const [nurse, colleague] = [named('Zoë'), named('Jun')];
  if (!nurse || !colleague) return;

  for (const member of [nurse, colleague]) {
    const callAs = await signIn(gateway, member.login);
    const [{ userName }, password] = [member.login, randomBytes(12).toString('hex')];
    await callAs(launcher.saveCredential, { applicationId, origin, userName, password });
    if (member === colleague)
      await callAs(delegations.add, {
        delegate: { kind: 'person', id: nurse.uniqueUserId },
        applicationIds: [applicationId],
        startDate: new Date().toISOString(),
        endDate: new Date(Date.now() + 4 * week).toISOString(),
        reason: 'Annual leave',
      });
    await callAs(sessions.signOut, {});
  }
}
