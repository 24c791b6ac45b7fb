// A company with every way in, and one person in it who is changed in every way.
import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { applications } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';
import { launcher } from '#contract/access/launcher';
import { policies } from '#contract/access/policies';
import { sso } from '#contract/access/sso';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { apiKeys } from '#contract/people/api-keys';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { lockStatus, users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { scim } from '#contract/sync/scim';
import { importUserFile } from '#service';
import { compose } from '#service/compose';
import { anyCompany, runScheduledTasks } from '#service/platform/core';
import { relyingParty } from '#tests/access/sso/relying-party.ts';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { importFile } from '#tests/rigs/files.ts';
import {
  day,
  minute,
  outcomes,
  password,
  pin,
  selected,
  verification,
} from '#tests/rigs/service.ts';
import { person, wardPassword } from '#tests/rigs/slapd.ts';
import { startApplication } from '#tests/sync/scim/application.ts';
import { newClient, person as scimPerson } from '#tests/sync/scim/rig.ts';

export const userName = 'zoe';
export const uid = '1EA68671';
const origin = 'https://rota.example';
const row = (status) => `User name,First name,Status\n${userName},Zoë,${status}\n`;

/** Each gives the company, the person, and the function by which their source enables or disables them. */
const sources = {
  async local(rig) {
    const company = await rig.newCompany();
    return { company, zoe: await company.addPerson({ userName, email: 'zoe@harbour.example' }) };
  },
  async scim(rig) {
    const client = await newClient(rig);
    const zoe = await client.addUser(userName);
    // A leaver arrives as Entra spells it, beside an address that is someone else's.
    const leaving = { active: 'False', emails: [{ value: 'owner@harbour.example' }] };
    const setEnabled = (isEnabled) =>
      client.send('PUT', zoe.path, scimPerson(userName, isEnabled ? {} : leaving));
    return { company: client.company, zoe, setEnabled };
  },
  async directory(_, slapd) {
    const company = await slapd.newSite(
      (base) => [person(userName, base, { givenName: 'Zoë' }), person('ana', base)],
      { choices: { everyMinutes: 0 } },
    );
    await company.sync();
    async function setEnabled(isEnabled) {
      const pwdAccountLockedTime = isEnabled ? [] : '000001010000Z';
      await slapd.set(person(userName, company.base), { pwdAccountLockedTime });
      await company.sync();
    }
    return { company, zoe: await company.named(userName), setEnabled, password: wardPassword };
  },
};

async function addApplications({ call }, owner) {
  const add = (name, settings) => owner(applications.add, { name, settings, isForEveryone: true });
  const added = {
    api: await add('Charts', { kind: 'api' }),
    ldap: await add('VPN', { kind: 'ldap' }),
    web: await add('Rota', { kind: 'web', url: `${origin}/login` }),
    oidc: await add('Mail', { kind: 'oidc', redirectUris: [`${origin}/back`] }),
    saml: await add('Labs', { kind: 'saml', entityId: 'urn:labs', consumerUrls: [origin] }),
  };

  // A policy of their own that lets everyone in, which must never lift a global deny.
  const applicationIds = Object.values(added).map(({ applicationId }) => applicationId);
  const { policyId } = await call(policies.save, { name: 'Own', applicationIds });
  await call(policies.saveRule, { name: 'Anyone', policyId, action: 'allow' });

  const { issuer } = await call(sso.oidcValues, { applicationId: added.oidc.applicationId });
  const { startUrl } = await call(sso.samlValues, { applicationId: added.saml.applicationId });
  return { ...added, party: await relyingParty(issuer, added.oidc), startUrl };
}

/** Lets a second pass at a time, until provisioning has looked at every change. */
export async function provisioned(rig, { company, remote }) {
  const { db } = rig.runtime.read(company.caller);
  for (;;) {
    const { sequence } = await db.selectFrom('auditHeads').selectAll().executeTakeFirst();
    const row = await db.selectFrom('provisioners').selectAll().executeTakeFirst();
    const isDue = [row.dueAt, row.lockEndsAt].some((at) => at !== null && at <= rig.clock.now);
    if (row.seenSequence === sequence && !row.claim && !isDue)
      return remote.user(userName)?.active ? 'in' : 'out';
    rig.clock.now += 1000;
    rig.runtime.commits.emit(anyCompany, new Set());
    await pause(10);
  }
}

export async function newWorld(rig, slapd, source) {
  const { company, zoe, setEnabled, ...more } = await sources[source](rig, slapd);
  const { call } = company;
  const { uniqueUserId } = zoe;
  const her = selected(zoe);
  await call(companies.saveSessionSettings, { idleSeconds: 43_200, sessionHours: 168 });

  const owner = await company.session();
  const [apps, station, remote] = [
    await addApplications(company, owner),
    await company.newStation(),
    await startApplication(),
  ];
  const { url, token } = remote;
  await owner(scim.save, { applicationId: apps.api.applicationId, url, token });
  const { groupId } = await call(groups.add, { groupName: 'Ward 4', ...her });
  const jun = await company.addPerson({ userName: 'jun', secrets: { password } });

  const world = { ...{ company, zoe, apps, station, remote, password }, ...more };

  world.tapIn = async () => {
    const { flowId } = await station.tap(uid);
    const step = await station.call(sessions.answer, { flowId, factor: 'pin', answer: pin });
    return lightClientFor(rig.url, step.accessToken, station.sign);
  };
  world.storePassword = (session) =>
    session(launcher.saveCredential, {
      applicationId: apps.web.applicationId,
      origin,
      userName,
      password,
    });

  async function equip() {
    await company.setSecrets(zoe, source === 'directory' ? { pin } : { password, pin });
    await company.enrol(zoe, uid);
    world.hasStoredPassword = false;
  }

  await equip();
  const session = await world.tapIn();
  const inDays = (count) => new Date(rig.clock.now + count * day).toISOString();
  await session(delegations.add, {
    ...{ applicationIds: [apps.oidc.applicationId], startDate: inDays(0), endDate: inDays(20) },
    delegate: { kind: 'person', id: jun.uniqueUserId },
  });

  const atConsole = async (...given) => (await company.session())(...given);
  const lock = (until) =>
    call(users.setLock, { ...her, status: lockStatus.lock, reason: 'Review', until });
  const setPortal = (isUserPortalEnabled) => call(companies.saveSettings, { isUserPortalEnabled });
  let [ruleId, tokenId, backup] = [];

  /** Meanwhile the scheduled tasks run, provisioning looks, and a stranger guesses. */
  async function setClockWrong(by) {
    rig.clock.jump(by);
    await runScheduledTasks(compose(rig.runtime));
    await world.changes.strangerGuesses();
    await provisioned(rig, world);
    rig.clock.now += 3 * minute;
    rig.clock.jump(-by);
    await call(users.counts);
  }

  world.changes = {
    deactivate: () => atConsole(users.setStatus, { ...her, status: 0 }),
    deactivateByKey: () => company.deactivate(zoe),
    activate: () => atConsole(users.setStatus, { ...her, status: 1 }),
    lock: () => lock(),
    lockForAnHour: () => lock(new Date(rig.clock.now + 60 * minute).toISOString()),
    unlock: () => call(users.setLock, { ...her, status: lockStatus.unlock }),
    anHourPasses: () => (rig.clock.now += 61 * minute),
    offboard: () => atConsole(users.offboard, her),
    equip,
    delete: () => call(users.delete, { ...her, isDeleteAdmin: true }),
    restore: () => call(users.restore, her),
    importInactive: () => importFile(call, row('Inactive')),
    importActive: () => importFile(call, row('Active')),
    commandImportsActive() {
      const content = Buffer.from(row('Active'));
      const file = { name: 'staff.csv', size: content.length };
      const read = async (start, length) => content.subarray(start, start + length);
      const run = { source: { ...file, read }, fileName: file.name, isRehearsal: false };
      return importUserFile(rig.runtime, company.caller, run);
    },
    sourceDisables: () => setEnabled(false),
    sourceEnables: () => setEnabled(true),
    promote: () => atConsole(users.giveRole, { ...her, roleId: roleIds.administrator }),
    demote: () => atConsole(users.giveRole, { ...her, roleId: roleIds.user }),
    async giveToken() {
      const [serial, secret] = [randomUUID(), randomBytes(20).toString('hex')];
      let counter = 0;
      ({ tokenId } = await call(hardwareTokens.add, { serial, secret, type: 'hotp' }));
      world.code = () => hotp(counter, 6, secret);
      world.noteCodeUsed = () => (counter += 1);
      await call(hardwareTokens.activate, {
        uniqueUserId,
        serial,
        code: world.code(),
        verification,
      });
      world.noteCodeUsed();
    },
    takeToken: () => call(hardwareTokens.takeBack, { tokenId, verification }),
    async makeKey({ hasToken }) {
      const own = await world.tapIn();
      if (hasToken) {
        await own(sessions.confirmIdentity, { factor: 'hardwareToken', answer: world.code() });
        world.noteCodeUsed();
      }
      ({ key: world.key } = await own(apiKeys.create, { name: 'Hers', roleId: roleIds.helpDesk }));
    },
    async deny() {
      ({ ruleId } = await call(policies.saveRule, {
        name: 'Out',
        groupIds: [groupId],
        action: 'deny',
      }));
    },
    stopDenying: () => call(policies.deleteRule, { ruleId }),
    closePortal: () => setPortal(false),
    openPortal: () => setPortal(true),
    clockIsAheadForMinutes: () => setClockWrong(31 * day),
    clockIsBehindForMinutes: () => setClockWrong(-31 * day),
    backUp: async () => (backup = await rig.backUp(company)),
    restoreBackup: () => rig.restore(backup),
    strangerGuesses() {
      const guess = { companyHostName: company.companyHostName, userName, password: 'Winter' };
      return outcomes(
        Array.from({ length: 10 }, () => rig.from('198.51.100.7')(sessions.signIn, guess)),
      );
    },
  };
  return world;
}
