// One person's account in the application.
import { refusal } from '#contract/platform/core';
import { countOf } from '#service/platform/core';
import { printable } from '../log.ts';
import { textOf } from '../standard.ts';
import { operationsFor, resourceFor, type Account } from './mapping.ts';
import type { Provisioned } from './provisioner.ts';
import { hasStatus, reached } from './remote.ts';
import { forget, holderOf, note, remember, type Run } from './run.ts';

export const sentOf = ({ sent }: Provisioned): Account => JSON.parse(sent) as Account;

/** PATCH is optional in SCIM. Where it is missing, a PUT keeps what Lanyard does not map. */
async function update(
  { remote }: Run,
  remoteId: string,
  operations: ReturnType<typeof operationsFor>,
  account: Account,
): Promise<void> {
  try {
    await remote.patch('Users', remoteId, operations);
  } catch (error) {
    if (!hasStatus(error, 405, 501)) throw error;
    const current = await remote.read('Users', remoteId);
    await remote.replace('Users', remoteId, resourceFor(account, current));
  }
}

/** The leaver keeps their account, under a name that says so. */
async function releaseName(run: Run, leaver: Provisioned, remoteId: string): Promise<void> {
  const sent = sentOf(leaver);
  const userName = `former-${leaver.localId.slice(-6)}.${sent.userName}`;
  const account = { ...sent, userName, ...(sent.emails && { emails: null }) };
  await update(run, remoteId, operationsFor(sent, account), account);
  await remember(run, leaver, account);
  await note(run, 'releaseName', sent.userName ?? '');
}

/**
 * The account that has this user name already, if it can be this person's. One that is, or was,
 * another's is never handed over.
 */
async function accountNamed(run: Run, localId: string, name: string): Promise<string | undefined> {
  const found = await run.remote.findNamed('Users', name);
  if (!found || found.externalId === localId) return found?.id;
  const holder = await holderOf(run, 'user', found.id);
  if (holder?.localId === localId) return found.id;
  if (holder && !holder.isActive) return releaseName(run, holder, found.id).then(() => undefined);

  const namedId = printable(textOf(found.externalId) ?? '');
  const isAnothers = await countOf(run.context.db.selectFrom('users').where('id', '=', namedId));
  if (holder || isAnothers || found.active === false)
    throw refusal('provisioningNameHeld', { name });
  return found.id;
}

export async function provide(
  run: Run,
  localId: string,
  account: Account,
  link: Provisioned | undefined,
): Promise<void> {
  const { userName } = account;
  if (!userName) throw refusal('provisioningNameMissing');
  const keep = (remoteId: string | null) =>
    remember(run, { kind: 'user', localId, remoteId }, account);

  if (link?.remoteId) {
    const sent = sentOf(link);
    if (sent.userName !== userName) await accountNamed(run, localId, userName);
    const operations = operationsFor(sent, account, link.isStale === 1);
    if (await reached(update(run, link.remoteId, operations, account))) return keep(link.remoteId);
  }

  const existing = await accountNamed(run, localId, userName);
  if (existing) await update(run, existing, operationsFor({}, account), account);
  // Noted first, so that an account whose answer is lost can still be found and deactivated.
  else await keep(null);
  await keep(existing ?? (await run.remote.create('Users', resourceFor(account))));
}

export async function deactivate(run: Run, link: Provisioned): Promise<void> {
  const sent = sentOf(link);
  const found = link.remoteId
    ? undefined
    : await run.remote.findNamed('Users', sent.userName ?? '');
  const remoteId = found?.externalId === link.localId ? found.id : link.remoteId;
  const inactive = { active: false };
  const isThere =
    remoteId && (await reached(update(run, remoteId, operationsFor({}, inactive), inactive)));
  if (isThere) await remember(run, { ...link, remoteId }, { ...sent, ...inactive });
  else await forget(run, link.localId);
}
