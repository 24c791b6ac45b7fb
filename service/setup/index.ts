import { randomBytes } from 'node:crypto';
import { refusal, type OutputOf, type ParsedInputOf } from '../../contract/core/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { setup } from '../../contract/setup/index.ts';
import {
  commandActor,
  handleOpen,
  type Actor,
  type Handler,
  type OpenCall,
} from '../core/index.ts';
import { hashSecret, storeSecretHash } from '../factors/index.ts';
import { addBuiltInRoles } from '../roles/index.ts';
import { addUser, subjectOf } from '../users/index.ts';

export async function createCompany(
  { runtime, request }: OpenCall,
  { actor, runsInstallation }: { actor: Actor; runsInstallation: boolean },
  { companyName, hostName, password, ...owner }: ParsedInputOf<typeof setup.createFirstOwner>,
): Promise<OutputOf<typeof setup.createFirstOwner>> {
  const passwordHash = await hashSecret(password);
  // Short, since it stands at the start of nearly every index entry.
  const companyId = randomBytes(6).toString('hex');

  return runtime.write({ companyId, actor, request }, 'companyCreated', async (context) => {
    // Unique columns decide between two set-ups that race, since there is no log to lock yet.
    const created = await context.db
      .insertInto('companies')
      .values({
        name: companyName,
        hostName,
        runsInstallation: runsInstallation ? 1 : null,

        mspCode: runsInstallation ? companyId.slice(0, 8).toUpperCase() : null,
        settings: '{}',
        createdAt: context.now,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning('name')
      .executeTakeFirst();
    if (!created) throw refusal('alreadySetUp');

    context.audit({ subject: { id: companyId, name: companyName } });
    await addBuiltInRoles(context);
    const user = await addUser(context, { ...owner, roleId: roleIds.owner });
    await storeSecretHash(context, user, 'password', passwordHash);
    context.audit({ event: 'factorSet', subject: subjectOf(user), detail: { factor: 'password' } });
    return { companyName, hostName, uniqueUserId: user.id };
  });
}

export const setupHandlers: Handler[] = [
  handleOpen(setup.createFirstOwner, (input, call) =>
    createCompany(call, { actor: commandActor('First-run set-up'), runsInstallation: true }, input),
  ),
];
