import { sql } from 'kysely';
import { statfs } from 'node:fs/promises';
import { message, productVersion, type Failure } from '#contract/platform/core';
import type { ServerDetails, ServerJob } from '#contract/platform/server';
import { countOf, days, isoTime, readCertificate, type ReadContext } from '#service/platform/core';

const listedJobs = 20;
const leastFreeBytes = 1e9;
const certificateNotice = days(30);

async function describeDatabase({
  installation,
  engine,
}: ReadContext): Promise<ServerDetails['database']> {
  const facts =
    engine === 'postgres'
      ? sql`select split_part(current_setting('server_version'), ' ', 1) as version,
          pg_database_size(current_database()) as bytes`
      : sql`select sqlite_version() as version, page_count * page_size as bytes, file
          from pragma_page_count, pragma_page_size, pragma_database_list where name = 'main'`;
  const { rows } = await facts.execute(installation);
  const { version, bytes, file } = rows[0] as { version: string; bytes: number; file?: string };
  const disk = file ? await statfs(file) : undefined;
  return { engine, version, bytes, freeBytes: disk ? disk.bavail * disk.bsize : null };
}

async function latestJobs({ installation, now }: ReadContext): Promise<ServerJob[]> {
  const rows = await installation
    .selectFrom('jobs')
    .innerJoin('companies', 'companies.companyId', 'jobs.companyId')
    .select(['id', 'jobs.kind', 'jobs.state', 'done', 'total', 'startedAt', 'failure'])
    .select(['claimedUntil', 'companies.name as companyName'])
    .orderBy(sql`jobs.state = 'running'`, 'desc')
    .orderBy('startedAt', 'desc')
    .limit(listedJobs)
    .execute();
  return rows.map((job) => ({
    ...job,
    jobId: job.id,
    state: job.state === 'running' && job.claimedUntil < now ? 'waiting' : job.state,
    startedAt: isoTime(job.startedAt),
    error: job.failure && (JSON.parse(job.failure) as Failure).error,
  }));
}

function concernsOf(
  details: Omit<ServerDetails, 'concerns'>,
  failedTasks: number,
  now: number,
): string[] {
  const { database, certificateEndsAt, instances, sharing } = details;
  const answering = instances.filter(({ isAnswering }) => isAnswering);
  return [
    (database.freeBytes ?? Infinity) < leastFreeBytes && message('serverConcerns', 'diskLow'),
    certificateEndsAt !== null &&
      Date.parse(certificateEndsAt) < now + certificateNotice &&
      message('serverConcerns', 'certificateEnds', { date: certificateEndsAt.slice(0, 10) }),
    answering.some(({ version }) => version !== productVersion) &&
      message('serverConcerns', 'mixedVersions'),
    ...instances.map(
      ({ name, isAnswering }) => !isAnswering && message('serverConcerns', 'silent', { name }),
    ),
    failedTasks > 0 && message('serverConcerns', 'tasksFailing'),
    sharing?.problem,
  ].filter((concern) => typeof concern === 'string');
}

export async function describeServer(
  context: ReadContext,
  { certificate, ...known }: Pick<ServerDetails, 'instances' | 'sharing'> & { certificate: string },
): Promise<ServerDetails> {
  const { installation, address, now } = context;
  const details = {
    ...known,
    version: productVersion,
    publicUrl: address.isReachable ? address.url : null,
    certificateEndsAt: readCertificate(certificate)?.validToDate.toISOString() ?? null,
    database: await describeDatabase(context),
    messagesWaiting: await countOf(
      installation.selectFrom('messages').where('dueAt', 'is not', null),
    ),
    jobs: await latestJobs(context),
  };
  const failedTasks = await countOf(installation.selectFrom('taskFailures'));
  return { ...details, concerns: concernsOf(details, failedTasks, now) };
}
