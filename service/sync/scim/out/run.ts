// What the steps of one run share.
import { isRefusal, type Refusal } from '#contract/platform/core';
import type { ProvisioningAction } from '#contract/sync/scim';
import type { ApplicationRow } from '#service/access/applications';
import { upsert, type ReadContext } from '#service/platform/core';
import { writeLog } from '../log.ts';
import { readProvisioner, type Provisioned, type Provisioner } from './provisioner.ts';
import { RemoteRefusal, type Remote } from './remote.ts';

export interface Run {
  context: ReadContext;
  clock: () => number;
  stopping: AbortSignal;
  application: ApplicationRow;
  provisioner: Provisioner;
  remote: Remote;
  tally: { sent: number; failed: number; firstProblem?: string };
}

export const provisionedIn = ({ context, application }: Run, kind: Provisioned['kind']) =>
  context.db
    .selectFrom('provisioned')
    .where('applicationId', '=', application.id)
    .where('kind', '=', kind);

export function holderOf(run: Run, kind: Provisioned['kind'], remoteId: string) {
  return provisionedIn(run, kind).selectAll().where('remoteId', '=', remoteId).executeTakeFirst();
}

export async function remember(
  { context, application, provisioner }: Run,
  { kind, localId, remoteId }: Pick<Provisioned, 'kind' | 'localId' | 'remoteId'>,
  sent: object,
): Promise<void> {
  // The address may have changed while the answer was on its way, and the id means nothing there.
  if ((await readProvisioner(context, application.id))?.url !== provisioner.url) return;
  const isActive = Number(!('active' in sent) || sent.active);
  const state = { remoteId, isActive, isStale: 0, sent: JSON.stringify(sent) };
  const row = { applicationId: application.id, kind, localId, ...state };
  await upsert(context.db, 'provisioned', ['applicationId', 'localId'], row);
}

export async function forget({ context, application }: Run, localId: string): Promise<void> {
  const ofApplication = context.db
    .deleteFrom('provisioned')
    .where('applicationId', '=', application.id);
  await ofApplication.where('localId', '=', localId).execute();
}

/** Nobody else would fare better just now. */
export function isOutage(error: Refusal): boolean {
  if (error instanceof RemoteRefusal)
    return [401, 408, 429, 502, 503, 504].includes(error.status) || error.status < 400;
  return !isRefusal(error, 'provisioningNameHeld', 'provisioningNameMissing', 'outsideTooLarge');
}

export function note(run: Run, action: ProvisioningAction, subject: string, error?: Refusal) {
  return writeLog(
    { ...run.context, now: run.clock() },
    {
      applicationId: run.application.id,
      party: run.application.name,
      action,
      subject,
      status: error instanceof RemoteRefusal ? error.status : null,
      problem: error?.message ?? null,
    },
  );
}

/** Logs one change. Its failure holds up nobody else, unless it is an outage. */
export async function attempt(
  run: Run,
  action: ProvisioningAction,
  subject: string,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isRefusal(error) || run.stopping.aborted) throw error;
    await note(run, action, subject, error);
    run.tally.failed += 1;
    run.tally.firstProblem ??= `${subject}: ${error.message}`;
    if (isOutage(error)) throw error;
    return;
  }
  await note(run, action, subject);
  run.tally.sent += 1;
}
