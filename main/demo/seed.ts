import { randomBytes, randomInt } from 'node:crypto';
import type { DemoCast } from '#contract/hosting/desktop';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { mailedLinks } from '#contract/methods/mailed-links';
import { apiKeys } from '#contract/people/api-keys';
import { groups } from '#contract/people/groups';
import { roleIds, roles } from '#contract/people/roles';
import { users, userStatus, type User } from '#contract/people/users';
import { defaultSettings } from '#contract/platform/companies';
import { isRefusal, localTimeZone, searchWords } from '#contract/platform/core';
import { alerts } from '#contract/sign-in/alerts';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { setup } from '#contract/sign-in/setup';
import type { Gateway } from '../service/gateway.ts';
import { newPassword, signIn, type Call, type Member } from './call.ts';
import {
  blankBadges,
  demoCompany,
  demoGroups,
  demoOwner,
  demoStaff,
  phoneUid,
  type DemoPerson,
} from './hospital.ts';
import { hostCustomers } from './seed-customers.ts';
import { scheduleBackups } from './seed-backups.ts';
import { openShop } from './seed-billing.ts';
import { listDevices, tapInAndOut } from './seed-devices.ts';
import { setUpEpcs } from './seed-epcs.ts';
import { stockLauncher } from './seed-launcher.ts';
import { addPartnerProvider } from './seed-providers.ts';
import { connectAgency } from './seed-scim.ts';
import { connectInbox, stockTokens, writePolicy } from './seed-sign-in.ts';
import { connectSimulatedEntra } from './simulated-entra.ts';

function identityOf({ firstName, lastName }: DemoPerson): {
  firstName: string;
  lastName: string;
  userName: string;
  email: string;
} {
  const userName = searchWords(firstName.charAt(0) + lastName).join('');
  return { firstName, lastName, userName, email: `${userName}@lakeside.example` };
}

function deskDetails(
  { department }: DemoPerson,
  index: number,
): { department: string; mobile: string; employeeNumber: string } {
  return {
    department,
    mobile: `+131255501${20 + index}`,
    employeeNumber: `E${40_210 + index * 37}`,
  };
}

/** One in a hundred random PINs would be refused as too easy to guess. */
const pins = ['482913', '739184', '361957', '274816', '915382', '638271'];

/** A prescriber who has yet to go through the enrolment line gets their badge and PIN there. */
async function equip(
  call: Call,
  person: DemoPerson,
  user: User,
  password: string,
): Promise<Member> {
  const { uniqueUserId, userName, fullName, roleName } = user;
  const member = {
    person,
    uniqueUserId,
    login: { userName, fullName, roleName, password, pin: null },
  };
  if (person.isNewcomer) return member;
  const isEquipped = person.prescribing?.stage !== 'listed';
  const pin = isEquipped ? pins[randomInt(pins.length)] : undefined;
  const { flowId } = await call(factors.startEnrolment, {
    uniqueUserId,
    factors: pin ? ['password', 'pin'] : ['password'],
  });
  await call(factors.finishEnrolment, { flowId, answers: { password, pin } });
  if (!pin) return member;

  const uid = `1E${randomBytes(3).toString('hex').toUpperCase()}`;
  await call(badges.enrol, { uniqueUserId, ...badgeFromHex(uid), sourceType: 'Reader' });
  return { ...member, uid, login: { ...member.login, pin } };
}

function castOf(members: Member[]): Pick<DemoCast, 'people' | 'badges'> {
  return {
    people: members
      .filter(({ person }) => person.isInCast ?? person.seat)
      .map(({ login }) => login),
    badges: [
      ...blankBadges.map((uid) => ({ uid, kind: 'blank' as const })),
      ...members.flatMap(({ person, uid, login }) =>
        person.isInCast && uid ? { uid, kind: 'enrolled' as const, holder: login.fullName } : [],
      ),
      { uid: phoneUid, kind: 'phone' },
    ],
  };
}

async function stageTrouble(
  gateway: Gateway,
  call: Call,
  { trouble }: DemoPerson,
  user: User,
): Promise<void> {
  if (trouble === 'onLeave')
    await call(users.setStatus, {
      uniqueUserIdList: [user.uniqueUserId],
      status: userStatus.inactive,
    });
  const wrongTries = { lockedOut: defaultSettings.lockoutFailures, wrongPassword: 2, onLeave: 0 };
  for (let tries = trouble ? wrongTries[trouble] : 0; tries > 0; tries -= 1) {
    await gateway
      .call(sessions.signIn, { userName: user.userName, password: 'Forgotten' })
      .catch((error: unknown) => {
        if (!isRefusal(error, 'signInFailed')) throw error;
      });
  }
  if (trouble === 'lockedOut')
    await gateway.call(alerts.requestUnlock, { userName: user.userName });
}

async function organise(call: Call): Promise<void> {
  const { rows } = await call(users.list, {});
  for (const { departments, ...group } of demoGroups) {
    const members = rows.filter(({ department }) => departments.includes(department ?? ''));
    await call(groups.add, {
      ...group,
      uniqueUserIdList: members.map(({ uniqueUserId }) => uniqueUserId),
    });
  }
  await call(roles.add, {
    roleName: 'Badge office',
    permissions: ['badges.enrol', 'badges.remove', 'readers.configure'],
  });
  await call(apiKeys.create, { name: 'HR feed', roleId: roleIds.userManager });
}

/** Builds the sample hospital with the same calls that an administrator would make. */
export async function buildHospital(gateway: Gateway, inboxPort: number): Promise<DemoCast> {
  const password = newPassword();
  const identity = identityOf(demoOwner);
  const { uniqueUserId } = await gateway.call(setup.createFirstOwner, {
    ...demoCompany,
    timeZone: localTimeZone(),
    ...identity,
    password,
  });
  const call = await signIn(gateway, { userName: identity.userName, password });

  await call(sessions.confirmIdentity, { factor: 'password', answer: password });
  const owner = await call(users.edit, { uniqueUserId, ...deskDetails(demoOwner, 0) });
  const members = [await equip(call, demoOwner, owner, password)];
  for (const [index, person] of demoStaff.entries()) {
    const user = await call(users.add, {
      ...identityOf(person),
      ...deskDetails(person, index + 1),
      roleId: person.roleId,
    });
    members.push(await equip(call, person, user, newPassword()));
    await stageTrouble(gateway, call, person, user);
  }
  await organise(call);
  await writePolicy(call);
  await stockLauncher(gateway, call, members, inboxPort);
  await connectAgency(gateway, call);
  const token = await stockTokens(call);
  await setUpEpcs(gateway, call, members);
  // Last, or the inbox would open on a notice for every badge and password above.
  await connectInbox(call, inboxPort);
  await connectSimulatedEntra(call, inboxPort);
  await listDevices(call, inboxPort);
  await tapInAndOut(gateway, members);
  const invited = members.filter(({ person }) => person.isNewcomer).slice(-1);
  await call(mailedLinks.invite, {
    uniqueUserIdList: invited.map((member) => member.uniqueUserId),
  });
  await openShop(call, inboxPort);
  // After everything that signs in to the hospital without naming it.
  const mspOwner = await hostCustomers(gateway, call);
  await addPartnerProvider(gateway, call, mspOwner.companyHostName ?? '');
  await scheduleBackups(call);
  await call(sessions.signOut, {});
  const cast = castOf(members);
  return { ...cast, people: [...cast.people, mspOwner], token, inboxPort };
}
