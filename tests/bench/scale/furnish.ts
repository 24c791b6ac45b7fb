// Signs in to a company that `sample --everything` has filled, and adds what the sample has none of.
import { randomBytes } from 'node:crypto';
import { applications } from '#contract/access/applications';
import { signInLog } from '#contract/access/sign-in-log';
import { backups, usualSchedule } from '#contract/hosting/backups';
import { badges } from '#contract/methods/badges';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { desktopAccess, devices } from '#contract/sync/devices';
import { inventedPerson } from '#internal/service/people/sample/invented-people.ts';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { clientFor, owner } from '#tests/rigs/command.ts';

const verification = { method: 'inPerson', ticket: 'INC-1' };

export const unique = (start) => `${start}-${randomBytes(5).toString('hex')}`;

/** Away from the embedded console, an owner needs a second factor. */
export async function addOwner(byKey) {
  const login = { userName: unique('bench'), password: owner.password };
  const person = { userName: login.userName, firstName: 'Bench', roleId: roleIds.owner };
  const { uniqueUserId } = await byKey(users.add, person);
  const enrolment = { uniqueUserId, factors: ['password'], verification };
  const { flowId } = await byKey(factors.startEnrolment, enrolment);
  await byKey(factors.finishEnrolment, { flowId, answers: { password: login.password } });
  const { serial, secret } = { serial: login.userName, secret: randomBytes(20).toString('hex') };
  let presses = 0;
  const pressToken = () => hotp(presses++, 6, secret);
  await byKey(hardwareTokens.add, { serial, secret, type: 'hotp' });
  await byKey(hardwareTokens.activate, { uniqueUserId, serial, code: pressToken(), verification });
  return { login, pressToken };
}

export async function furnish({ url, key, companyHostName }) {
  const { login, pressToken } = await addOwner(clientFor(url, key));
  const { flowId } = await clientFor(url)(sessions.signIn, { ...login, companyHostName });
  const answer = { flowId, factor: 'hardwareToken', answer: pressToken() };
  const call = clientFor(url, (await clientFor(url)(sessions.answer, answer)).accessToken);

  // The first daily backup would otherwise begin in the middle, and slow whichever case it met.
  await call(backups.saveSchedule, { ...usualSchedule, everyHours: 0 });

  const first = async (operation, input) => (await call(operation, input)).rows[0];
  // A prescriber, with a badge and an app.
  const person = await first(users.list, { search: inventedPerson(44).email });
  const { uniqueUserId, userName } = person;
  const { identifier, bitCount } = await first(badges.list, { uniqueUserId });
  const [group, largeGroup] = [
    await first(groups.list, { search: 'Sample team' }),
    await first(groups.list, { search: 'Sample nurses' }),
  ];
  const add = (settings) =>
    call(applications.add, { name: unique(settings.kind), isForEveryone: true, settings });
  const ldap = await add({ kind: 'ldap' });
  const oidc = await add({ kind: 'oidc', redirectUris: ['https://rota.example/back'] });
  await call(applications.assign, {
    applicationId: oidc.applicationId,
    groupIds: [largeGroup.groupId],
  });

  return {
    ...{ call, person, group, largeGroup, ldap },
    /** By the name of the field that takes each. */
    known: {
      ...{ uniqueUserId, userName, identifier, bitCount, groupId: group.groupId },
      applicationId: oidc.applicationId,
      deviceId: (await first(devices.list, { view: 'workstation' })).deviceId,
      workstationGroupId: (await first(desktopAccess.groups)).workstationGroupId,
      sequence: (await first(signInLog.list)).sequence,
      ...{ roleId: roleIds.user, language: 'en', address: '192.0.2.1' },
      ...{ host: companyHostName, hostName: companyHostName },
      ...{ emrIds: ['sample-44'], factors: ['password', 'hardwareToken'] },
    },
  };
}
