import { randomUUID } from 'node:crypto';
import { refusal, type Failure, type Permission } from '#contract/platform/core';
import type { Actor, ReadContext, WriteContext } from '../context.ts';
import { countOf } from '../database/queries.ts';

export interface JobRow {
  id: string;
  kind: string;
  state: 'running' | 'done' | 'failed' | 'cancelled';
  actorKind: Actor['kind'];
  actorId: string;
  actorName: string;
  station: string | null;
  /** Both are encrypted JSON, since they may quote people's details. */
  sealedInput: string;
  sealedReport: string | null;
  done: number;
  total: number | null;
  /** JSON. */
  failure: string | null;
  /** Whoever wrote this may work on the job, until `claimedUntil`. */
  claim: string | null;
  claimedUntil: number;
  starts: number;
  startedAt: number;
}

declare module '../database/tables.ts' {
  interface CompanyTables {
    jobs: JobRow;
  }
}

export interface Progress<Report> {
  done?: number;
  total?: number;
  report?: Report;
}

export interface RunningJob<Input, Report> {
  input: Input;
  /** What was last stored. After a restart, it says where to go on from. */
  report: Report | null;
  read(): ReadContext;
  /** Commits work together with its progress. It rejects once the job is cancelled or must stop. */
  step(work: (context: WriteContext) => Promise<Progress<Report>>): Promise<void>;
  progress(progress: Progress<Report>): Promise<void>;
}

export interface JobEnd<Input, Report> {
  state: Exclude<JobRow['state'], 'running'>;
  input: Input;
  report: Report | null;
  failure?: Failure | undefined;
}

/** Long work that is stored, so that it has progress and Cancel, and survives a restart. */
export interface JobKind<Input = unknown, Report = unknown> {
  name: string;
  /** The job stops if whoever started it loses this. */
  permission: Permission;
  run(job: RunningJob<Input, Report>): Promise<void>;
  /** Runs in the transaction that ends the job, however it ends. */
  ended?(context: WriteContext, end: JobEnd<Input, Report>): Promise<void> | void;
}

const mostRunningForEach = 4;

export function sealForJob({ keyring }: ReadContext, jobId: string, value: unknown): string {
  return keyring.seal(JSON.stringify(value), jobId);
}

export function contentsOf(
  { keyring }: ReadContext,
  job: JobRow,
): { input: unknown; report: unknown } {
  const open = (sealed: string | null): unknown =>
    sealed === null ? null : JSON.parse(keyring.open(sealed, job.id));
  return { input: open(job.sealedInput), report: open(job.sealedReport) };
}

export async function startJob<Input, Report>(
  context: WriteContext,
  kind: JobKind<Input, Report>,
  input: Input,
): Promise<JobRow> {
  const { db, actor, now } = context;
  const actorId = actor.id ?? '';
  const running = db.selectFrom('jobs').where('state', '=', 'running');
  if ((await countOf(running.where('actorId', '=', actorId))) >= mostRunningForEach)
    throw refusal('tooManyJobs', { limit: mostRunningForEach });

  const id = randomUUID();
  const job: JobRow = {
    id,
    kind: kind.name,
    state: 'running',
    actorKind: actor.kind,
    actorId,
    actorName: actor.name,
    station: context.station ?? null,
    sealedInput: sealForJob(context, id, input),
    sealedReport: null,
    done: 0,
    total: null,
    failure: null,
    claim: null,
    claimedUntil: 0,
    starts: 0,
    startedAt: now,
  };
  await db.insertInto('jobs').values(job).execute();
  return job;
}

export async function endJob(
  context: WriteContext,
  kind: JobKind | undefined,
  job: JobRow,
  { state, failure }: Pick<JobEnd<unknown, unknown>, 'state' | 'failure'>,
): Promise<JobRow> {
  const end = { state, failure: failure ? JSON.stringify(failure) : null, claim: null };
  await context.db.updateTable('jobs').set(end).where('id', '=', job.id).execute();
  await kind?.ended?.(context, { state, failure, ...contentsOf(context, job) });
  return { ...job, ...end };
}
