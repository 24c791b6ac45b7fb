import { invalidFields, message, refusal } from '#contract/platform/core';
import { intune, type IntuneConnection } from '#contract/sync/devices';
import { reachOf } from '#service/platform/companies';
import {
  changesBetween,
  countOf,
  endJob,
  handle,
  handleInSteps,
  upsert,
  type Handler,
  type WriteContext,
} from '#service/platform/core';
import { presentJob } from '#service/platform/jobs';
import { findIntune, readIntune, secretOwner, type StoredIntune } from './connection.ts';
import { tryIntune } from './managed-devices.ts';
import { intuneJob, runningSync, startSync } from './sync.ts';

/** A kept secret goes only to where it went before. */
function keptSecret(
  before: StoredIntune | undefined,
  { signInUrl, apiUrl }: IntuneConnection,
): string {
  if (!before) throw invalidFields({ secret: message('fields', 'required') });
  if (before.connection.signInUrl !== signInUrl || before.connection.apiUrl !== apiUrl)
    throw invalidFields({ secret: message('fields', 'directorySecretAgain') });
  return before.secret;
}

async function stopSync(context: WriteContext): Promise<void> {
  const job = await runningSync(context);
  if (job) await endJob(context, intuneJob, job, { state: 'cancelled' });
}

export const intuneHandlers: Handler[] = [
  handle(intune.details, async (_, context) => {
    const stored = await readIntune(context);
    return {
      connection: stored?.connection ?? null,
      lastSync: stored?.lastSync ?? null,
      isSyncing: !!(await runningSync(context)),
      devices: await countOf(context.db.selectFrom('devices').where('intuneId', 'is not', null)),
    };
  }),

  handleInSteps(intune.save, async ({ secret: given, ...connection }, reading) => {
    const before = await readIntune(reading);
    const secret = given || keptSecret(before, connection);
    await tryIntune(connection, { secret, reach: await reachOf(reading) });

    return async (context) => {
      await stopSync(context);
      const row = {
        connection: JSON.stringify(connection),
        sealedSecret: context.keyring.seal(secret, secretOwner(context)),
      };
      await upsert(context.db, 'intuneConnections', ['companyId' as never], row);
      context.audit({
        changes: changesBetween({ ...before?.connection }, connection),
        detail: { newSecret: given ? true : undefined },
      });
    };
  }),

  handle(intune.remove, async (_, context) => {
    const { connection } = await findIntune(context);
    await stopSync(context);
    await context.db.deleteFrom('intuneConnections').execute();
    await context.db
      .updateTable('devices')
      .set({ intuneId: null, compliance: null, isListed: 1 })
      .where('intuneId', 'is not', null)
      .execute();
    context.audit({ detail: { tenant: connection.tenantId } });
  }),

  handle(intune.sync, async (_, context) => {
    await findIntune(context);
    if (await runningSync(context)) throw refusal('intuneSyncRunning');
    return presentJob(context, await startSync(context));
  }),
];
