// A new company, and the way in for its first owner.
import { customers, type OwnerAccess, type OwnerInvitation } from '#contract/hosting/customers';
import { permissions, refusal, type ParsedInputOf } from '#contract/platform/core';
import { createLink, dropLinksOf, invitationDays } from '#service/methods/mailed-links';
import { mailOutsider } from '#service/people/messaging';
import { clearFailedAttempts, findUser, subjectOf, type UserRow } from '#service/people/users';
import {
  asHostStaff,
  readCompany,
  runsInstallation,
  subjectOfCompany,
} from '#service/platform/companies';
import {
  handleInSteps,
  isoTime,
  readableCode,
  type Caller,
  type Handler,
  type Reaction,
  type Reactions,
  type WriteContext,
} from '#service/platform/core';
import { startTrial } from '#service/platform/plans';
import { hashSecret, storeSecretHash, temporaryPasswordLasts } from '#service/sign-in/factors';
import { foundCompany, newCompanyId } from '#service/sign-in/setup';
import { findMsp, refuseUnlessActive, updateCompany, withCustomer } from './customer.ts';

type NewCustomer = ParsedInputOf<typeof customers.create>;
type Invite = (
  host: WriteContext,
  inside: WriteContext,
  owner: UserRow,
) => Promise<OwnerInvitation>;

/** Makes the company of `caller`, on trial, and then runs `admit` in it for its first owner. */
export function foundCustomer<Value>(
  host: WriteContext,
  caller: Caller,
  [company, fields]: [Parameters<typeof foundCompany>[1], Parameters<typeof foundCompany>[2]],
  admit: (inside: WriteContext, owner: UserRow) => Promise<Value>,
): Promise<Value> {
  // Nobody can give a role that they do not hold, and a first owner's must be given.
  return host.within({ ...caller, actor: { ...caller.actor, permissions } }, async (inside) => {
    const owner = await foundCompany(inside, company, fields);
    await startTrial(inside);
    host.audit({
      subject: subjectOfCompany({ ...(await readCompany(inside)), companyId: inside.companyId }),
      detail: { owner: subjectOf(owner).name, isMsp: company.kind === 'msp' || undefined },
    });
    return admit(inside, owner);
  });
}

/** The hash is slow, and so is made before the write. */
async function prepareInvitation(access: OwnerAccess): Promise<Invite> {
  const temporaryPassword = access === 'mail' ? null : readableCode();
  const hashed = temporaryPassword && (await hashSecret(temporaryPassword));

  return async (host, inside, owner) => {
    const [userName, email] = [owner.userName, owner.email ?? ''];
    await dropLinksOf(inside, [owner]);
    await inside.db.deleteFrom('knownSecrets').where('userId', '=', owner.id).execute();
    await clearFailedAttempts(inside, owner);

    let until = inside.now + temporaryPasswordLasts;
    if (hashed) await storeSecretHash(inside, owner, 'password', hashed, until);
    else {
      const { link, expiresAt } = await createLink(inside, owner, 'invitation');
      const { name: customer, hostName } = await readCompany(inside);
      const values = { link, userName, customer, hostName, days: invitationDays };
      until = expiresAt;
      await mailOutsider(host, { to: email, kind: 'newAccount', values, usefulUntil: until });
    }
    const expiresAt = isoTime(until);
    inside.audit({
      event: 'ownerInvited',
      subject: subjectOf(owner),
      detail: { ownerAccess: access, until: expiresAt },
    });
    return { userName, email, temporaryPassword, expiresAt, ...host.address };
  };
}

async function mspIdFor(
  context: WriteContext,
  { companyType, mspHostName }: Pick<NewCustomer, 'companyType' | 'mspHostName'>,
): Promise<string | null> {
  if ((companyType === 'Msp' || mspHostName) && !(await runsInstallation(context)))
    throw refusal('forbidden');
  if (companyType === 'Msp' && mspHostName) throw refusal('mspUnderMsp', {}, 'mspHostName');
  if (mspHostName) return (await findMsp(context, mspHostName)).companyId;
  return (await readCompany(context)).runsInstallation ? null : context.companyId;
}

/** From then on the account is the owner's alone, and its host cannot give it to anyone else. */
const noteArrival: Reaction = async (context, { subject }) => {
  if (subject && (await readCompany(context)).awaitedOwnerId === subject.id)
    await context.db.updateTable('companies').set({ awaitedOwnerId: null }).execute();
};

export const customerReactions: Reactions = {
  signIn: [noteArrival],
  passwordChanged: [noteArrival],
};

export const creationHandlers: Handler[] = [
  handleInSteps(customers.create, async ({ ownerAccess, ...input }) => {
    const invite = await prepareInvitation(ownerAccess);
    return async (context) => {
      const { companyName, hostName, timeZone, companyType, mspHostName, ...fields } = input;
      const mspId = await mspIdFor(context, { companyType, mspHostName });
      const kind = companyType === 'Msp' ? 'msp' : 'customer';
      return foundCustomer(
        context,
        await asHostStaff(context, newCompanyId()),
        [{ companyName, hostName, timeZone, kind, mspId }, fields],
        async (inside, owner) => {
          await updateCompany(inside, { awaitedOwnerId: owner.id });
          return invite(context, inside, owner);
        },
      );
    };
  }),

  handleInSteps(customers.inviteOwner, async ({ hostName, ownerAccess }) => {
    const invite = await prepareInvitation(ownerAccess);
    return (context) =>
      withCustomer(context, hostName, async ({ customer, inside }) => {
        refuseUnlessActive(customer);
        if (!customer.awaitedOwnerId) throw refusal('ownerHasArrived', { name: customer.name });
        context.audit({ subject: subjectOfCompany(customer), detail: { ownerAccess } });
        return invite(context, inside, await findUser(inside, customer.awaitedOwnerId));
      });
  }),
];
