// Tries every way in, as the person would, and says how each ended.
import { Client } from 'ldapts';
import { applications } from '#contract/access/applications';
import { launcher } from '#contract/access/launcher';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { newBrowser } from '#tests/access/sso/rig.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { provisioned, userName } from './world.ts';

/** Only a refusal is a way of being out. Anything else is a fault of the test or the service. */
export const orOut = (trying) =>
  trying.catch((error) => {
    const isRefusal = error.failure && error.failure.error !== 'unexpected';
    if (isRefusal || error.error === 'invalid_grant' || error.code === 49) return 'out';
    throw error;
  });

/** `finish` ends a sign-in that has got through, and gives what asks later whether it still works. */
async function byPassword(world, way, answer, finish) {
  let step = await answer({ userName, factor: 'password', answer: world.password });
  if (step.state === 'enrolmentNeeded') return 'enrol';

  const isAsked = step.state === 'factorNeeded';
  if (isAsked) {
    step = await answer({ flowId: step.flowId, factor: 'hardwareToken', answer: world.code() });
    world.noteCodeUsed();
  }
  const use = await finish?.(step);
  if (use) world.opened.push({ way, use, factorsShown: isAsked ? 2 : 1 });
  return isAsked ? 'asked' : 'in';
}

async function bind({ apps }, { port, certificate }, secret) {
  const client = new Client({ url: `ldaps://127.0.0.1:${port}`, tlsOptions: { ca: certificate } });
  await client
    .bind(`uid=${userName},ou=people,o=${apps.ldap.applicationKey}`, secret)
    .finally(() => client.unbind());
  return 'in';
}

export async function tryEveryWay(rig, world, ldapEndpoint) {
  const { company, apps, zoe } = world;
  const { companyHostName } = company;
  const { applicationKey, applicationSecret } = apps.api;
  const browser = newBrowser(rig);
  const session = await orOut(world.tapIn());

  const ways = {
    console: () =>
      byPassword(
        world,
        'console',
        (given) => rig.anyone(sessions.answer, { companyHostName, ...given }),
        ({ refreshToken }) =>
          () =>
            rig.anyone(sessions.refresh, { refreshToken }),
      ),
    hostedPages: () =>
      byPassword(
        world,
        'hostedPages',
        (given) => browser.call(sessions.answer, { companyHostName, ...given }),
        () => () => browser.call(sessions.operator),
      ),
    async oidc() {
      const request = await apps.party.begin();
      const page = await newBrowser(rig).open(request.url);
      return byPassword(world, 'oidc', page.answer, async () => {
        const granted = await request.finish((await page.goOn()).leftFor);
        return () => apps.party.refresh(granted);
      });
    },
    async saml() {
      const page = await newBrowser(rig).open(apps.startUrl);
      return byPassword(world, 'saml', page.answer, async () => {
        if (!(await page.goOn()).html.includes('SAMLResponse')) throw new Error('No assertion.');
      });
    },
    verifyAuth: () =>
      byPassword(world, 'verifyAuth', (given) =>
        rig.anyone(applications.verify, {
          applicationKey,
          applicationSecret,
          address: '10.20.4.17',
          ...given,
        }),
      ),
    async ldap() {
      await bind(world, ldapEndpoint, `${world.password},${world.code?.() ?? '123456'}`);
      world.noteCodeUsed();
      return 'in';
    },
    ldapByPasswordAlone: () => bind(world, ldapEndpoint, world.password),
    badge: async () => (session === 'out' ? 'out' : 'in'),
    async storedPassword() {
      if (session === 'out') return 'out';
      if (!world.hasStoredPassword) await world.storePassword(session);
      world.hasStoredPassword = true;
      const { credential } = await session(launcher.open, {
        applicationId: apps.web.applicationId,
      });
      return credential ? 'in' : 'out';
    },
    async delegation() {
      const request = await apps.party.begin();
      const page = await newBrowser(rig).open(request.url);
      await page.signIn({ userName: 'jun' });
      const { leftFor } = await page.goOn({ actingFor: zoe.uniqueUserId });
      return (await request.finish(leftFor)).claims().sub === zoe.uniqueUserId ? 'in' : 'out';
    },
    key: () => lightClientFor(rig.url, world.key)(users.counts).then(() => 'in'),
    provisionedAccount: () => provisioned(rig, world),
  };

  const ended = {};
  for (const [way, attempt] of Object.entries(ways)) ended[way] = await orOut(attempt());
  return ended;
}

/** Makes a change while the person and a colleague keep signing in. The model then judges her sessions. */
export async function amidSignIns(rig, world, change) {
  const signIn = world.company.signInElsewhere;
  let [isChanging, tries] = [true, 0];
  const keep = async (trying) => {
    do await orOut(trying());
    while (isChanging && (tries += 1) < 12);
  };
  const hers = async () => {
    const { refreshToken } = await signIn(userName, world.password);
    const use = () => rig.anyone(sessions.refresh, { refreshToken });
    if (refreshToken) world.opened.push({ way: 'console', use, factorsShown: 1 });
  };
  const rivals = [keep(hers), keep(hers), keep(() => signIn('jun'))];
  await Promise.all([change().finally(() => (isChanging = false)), ...rivals]);
}
