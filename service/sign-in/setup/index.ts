import { randomBytes } from 'node:crypto';
import { roleIds } from '#contract/people/roles';
import type { UserFields } from '#contract/people/users';
import { refusal, type OutputOf, type ParsedInputOf } from '#contract/platform/core';
import { namesIn, setup } from '#contract/sign-in/setup';
import type { Feature } from '#service/feature';
import { addBuiltInRoles } from '#service/people/roles';
import { addUser, subjectOf, type UserRow } from '#service/people/users';
import {
  commandActor,
  handleOpen,
  type Actor,
  type Handler,
  type OpenCall,
  type WriteContext,
} from '#service/platform/core';
import { hashSecret, refuseIfWeakPassword, storeSecretHash } from '#service/sign-in/factors';

/** Short, since it stands at the start of nearly every index entry. */
export const newCompanyId = (): string => randomBytes(6).toString('hex');

interface NewCompany {
  companyName: string;
  hostName: string;
  timeZone?: string | undefined;
  kind: 'installation' | 'msp' | 'customer';
  mspId?: string | null;
}

/** Makes the company of `context`, with its roles, and returns its first owner. */
export async function foundCompany(
  context: WriteContext,
  { companyName, hostName, timeZone, kind, mspId = null }: NewCompany,
  owner: UserFields,
): Promise<UserRow> {
  const { db, companyId } = context;
  // Unique columns decide between two that race, since there is no log to lock yet.
  const created = await db
    .insertInto('companies')
    .values({
      ...{ name: companyName, hostName, mspId },
      runsInstallation: kind === 'installation' ? 1 : null,
      mspCode: kind === 'customer' ? null : companyId.slice(0, 8).toUpperCase(),
      settings: JSON.stringify({ timeZone }),
      status: 'active',
      createdAt: context.now,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  if (!created && kind === 'installation') throw refusal('alreadySetUp');
  if (!created) throw refusal('hostNameTaken', { hostName }, 'hostName');

  context.audit({ event: 'companyCreated', subject: { id: companyId, name: companyName } });
  await addBuiltInRoles(context);
  return addUser(context, { ...owner, roleId: roleIds.owner });
}

export async function setFirstPassword(
  context: WriteContext,
  owner: UserRow,
  passwordHash: string,
): Promise<void> {
  await storeSecretHash(context, owner, 'password', passwordHash);
  context.audit({ event: 'factorSet', subject: subjectOf(owner), detail: { factor: 'password' } });
}

/** The phrase that opens the installation's backups, which its first owner is shown. */
type RecoveryPhraseOf = (context: WriteContext) => Promise<string>;

export async function createCompany(
  recoveryPhraseOf: RecoveryPhraseOf,
  { runtime, request }: OpenCall,
  { actor, runsInstallation }: { actor: Actor; runsInstallation: boolean },
  {
    companyName,
    hostName,
    timeZone,
    password,
    ...owner
  }: ParsedInputOf<typeof setup.createFirstOwner>,
): Promise<OutputOf<typeof setup.createFirstOwner>> {
  await refuseIfWeakPassword(password, namesIn({ companyName, ...owner }));
  const passwordHash = await hashSecret(password);
  const caller = { companyId: newCompanyId(), actor, request };
  const kind = runsInstallation ? 'installation' : 'customer';
  return runtime.write(caller, 'companyCreated', async (context) => {
    const user = await foundCompany(context, { companyName, hostName, timeZone, kind }, owner);
    await setFirstPassword(context, user, passwordHash);
    const recoveryPhrase = runsInstallation ? await recoveryPhraseOf(context) : undefined;
    return { companyName, hostName, uniqueUserId: user.id, recoveryPhrase };
  });
}

const setupHandlers = (recoveryPhraseOf: RecoveryPhraseOf): Handler[] => [
  handleOpen(setup.createFirstOwner, (input, call) =>
    createCompany(
      recoveryPhraseOf,
      call,
      { actor: commandActor('First-run set-up'), runsInstallation: true },
      input,
    ),
  ),
];

export const setupFeature: Feature = {
  start: ({ recoveryPhraseOf }) => ({ handlers: setupHandlers(recoveryPhraseOf) }),
};
