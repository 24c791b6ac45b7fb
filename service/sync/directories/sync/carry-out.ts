import { message, refusal } from '#contract/platform/core';
import { isMassRemoval, type Run, type SyncLine } from '#contract/sync/directories';
import { removerOf, userNamed, type UserExtensions } from '#service/people/users';
import { upsert, type RunningJob, type WriteContext } from '#service/platform/core';
import { withConnector, type Connector } from '../connectors/index.ts';
import { findDirectory, surroundingsOf, type StoredDirectory } from '../directory.ts';
import { lastKnownIn, linkOf, readLinks, type Link } from '../links.ts';
import { syncWorkstations } from '../workstations.ts';
import { groupScopes, mirrorOf, move, movesFor } from './groups.ts';
import { add } from './newcomers.ts';
import { deactivate, listKeptOut, update, type Sync } from './people.ts';
import { planOf, type Plan } from './plan.ts';
import { readEveryone, readOne, type Reader, type Reading } from './read.ts';
import { emptySummary, withLines, type Report } from './runs.ts';

export interface SyncRequest {
  directoryId: string;
  kind: Run['kind'];
  /** For a run of one person. */
  userName?: string | undefined;
  /** Those whose deactivation has been reviewed. */
  releasedIds: string[];
  isScheduled?: true;
}

type Job = RunningJob<SyncRequest, Report>;

/** Small enough that nobody's sign-in waits long behind one. */
const batchSizes = { together: 500, oneByOne: 100 };

async function read(
  job: Job,
  directory: StoredDirectory,
  connector: Connector,
): Promise<{ reading: Reading; links: Map<string, Link> }> {
  const [context, { userName }] = [job.read(), job.input];
  const reader: Reader = {
    connector,
    directory,
    lastKnownIn: (scope) => lastKnownIn(context, directory.id, scope),
  };
  if (userName === undefined) {
    const links = await readLinks(context, directory.id);
    const stored = await context.db
      .selectFrom('directoryMemos')
      .select('sealedMemo')
      .where('directoryId', '=', directory.id)
      .executeTakeFirst();
    const memo = stored ? context.keyring.open(stored.sealedMemo, directory.id) : null;
    return { links, reading: await readEveryone(reader, { links, memo }) };
  }

  const here = await userNamed(context, userName);
  const link = here?.sourceId === directory.id ? await linkOf(context, here.id) : undefined;
  const hasLeft = !!here && (await removerOf(context, here)) === directory.id;
  // The name of someone who has left may be a newcomer's by now.
  let reading = await readOne(
    reader,
    link && !hasLeft ? { externalId: link.externalId } : { userName },
  );
  if (link && hasLeft && !reading.externalId)
    reading = await readOne(reader, { externalId: link.externalId });
  const links = await readLinks(context, directory.id, [reading.externalId ?? '']);
  if (links.size === 0 && ![...reading.people.values()].some(({ isEnabled }) => isEnabled))
    throw refusal(reading.externalId ? 'notInScope' : 'notInDirectory');
  return { links, reading };
}

function isTooMany({ leavers, active }: Plan, { kind, releasedIds }: SyncRequest): boolean {
  const released = new Set(releasedIds);
  const unreviewed = leavers.filter(({ link }) => !released.has(link.userId));
  return kind !== 'person' && isMassRemoval(unreviewed.length, active);
}

async function finish(context: WriteContext, sync: Sync): Promise<void> {
  const { directory, reading } = sync;
  for (const scope of groupScopes(sync)) await mirrorOf(context, sync, scope);
  if (reading.computers)
    await syncWorkstations(context, directory.id, reading.computers, reading.gaps.length === 0);
  if (!reading.memo) return;
  const row = {
    directoryId: directory.id,
    sealedMemo: context.keyring.seal(reading.memo, directory.id),
  };
  await upsert(context.db, 'directoryMemos', ['directoryId'], row);
}

/** Doing it twice does no harm, so after a restart it simply begins again. */
export async function carryOutSync(job: Job, extensions: UserExtensions): Promise<void> {
  const directory = await findDirectory(job.read(), job.input.directoryId);
  const around = {
    ...(await surroundingsOf(job.read(), directory)),
    onProgress: (done?: number) => job.progress({ done }),
  };
  const { reading, links } = await withConnector(directory.connection, around, (connector) =>
    read(job, directory, connector),
  );

  const plan = planOf(reading, links);
  const isHeld = isTooMany(plan, job.input);
  const isRehearsal = isHeld || job.input.kind === 'preview';
  const leaverIds = plan.leavers.map(({ link }) => link.userId);
  const sync: Sync = {
    directory,
    extensions,
    reading,
    rehearsedLeavers: new Set(isRehearsal ? leaverIds : []),
    links: new Map([...links.values()].map((link) => [link.userId, link])),
  };
  const held = message('directories', 'held', {
    leavers: plan.leavers.length,
    active: plan.active,
  });
  const incomplete = reading.gaps.join(' ') || null;
  let report: Report = {
    ...emptySummary(),
    ...{ read: reading.people.size, isHeld, problem: isHeld ? held : incomplete, lines: [] },
    heldIds: isHeld ? leaverIds : [],
  };

  const leavers = [...plan.leavers, ...plan.deletedLeavers];
  let [done, total] = [
    0,
    leavers.length + plan.changed.length + plan.newcomers.length + plan.keptOut.length,
  ];
  async function inBatches<Item>(
    items: Item[],
    size: number,
    change: (context: WriteContext, sync: Sync, batch: Item[]) => Promise<SyncLine[]>,
  ): Promise<void> {
    for (let start = 0; start < items.length; start += size) {
      const batch = items.slice(start, start + size);
      await job.step(async (context) => {
        report = withLines(
          report,
          await context.tentatively(() => change(context, sync, batch), { isRehearsal }),
        );
        return { done: (done += batch.length), total, report };
      });
    }
  }

  // Leavers first, so that their names are free for those who have them now.
  await inBatches(leavers, batchSizes.oneByOne, deactivate);
  // Their badge still works, so this must reach the dashboard.
  if (report.counts.problem > 0)
    report = { ...report, problem: report.problem ?? message('directories', 'leaverStillActive') };
  await inBatches(plan.changed, batchSizes.oneByOne, update);
  await inBatches(plan.newcomers, batchSizes.together, add);
  await inBatches(plan.keptOut, batchSizes.together, listKeptOut);

  const newIds = isRehearsal ? [] : plan.newcomers.map(({ person }) => person.externalId);
  const added =
    groupScopes(sync).length > 0
      ? [...(await readLinks(job.read(), directory.id, newIds)).values()]
      : [];
  const moves = await movesFor(job.read(), sync, [...links.values(), ...added]);
  const newcomers = new Set(added.map(({ userId }) => userId));
  total += moves.length;
  await inBatches(moves, batchSizes.together, (context, _, batch) =>
    move(context, sync, batch, newcomers),
  );

  await job.step(async (context) => {
    if (!isRehearsal) await finish(context, sync);
    return { report };
  });
}
