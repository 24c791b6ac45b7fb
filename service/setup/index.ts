import { randomBytes } from 'node:crypto';
import { refusal, type OutputOf, type ParsedInputOf } from '../../contract/core/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { namesIn, setup } from '../../contract/setup/index.ts';
import type { UserFields } from '../../contract/users/index.ts';
import { recoveryPhraseIn, scheduleOf } from '../backups/index.ts';
import {
  commandActor,
  handleOpen,
  type Actor,
  type Handler,
  type OpenCall,
  type WriteContext,
} from '../core/index.ts';
import { hashSecret, refuseIfWeakPassword, storeSecretHash } from '../factors/index.ts';
import { addBuiltInRoles } from '../roles/index.ts';
import { addUser, subjectOf, type UserRow } from '../users/index.ts';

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

export async function createCompany(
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
    const recoveryPhrase = runsInstallation
      ? recoveryPhraseIn(context, await scheduleOf(context))
      : undefined;
    return { companyName, hostName, uniqueUserId: user.id, recoveryPhrase };
  });
}

export const setupHandlers: Handler[] = [
  handleOpen(setup.createFirstOwner, (input, call) =>
    createCompany(call, { actor: commandActor('First-run set-up'), runsInstallation: true }, input),
  ),
];
