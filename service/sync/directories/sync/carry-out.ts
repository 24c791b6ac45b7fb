import { message, refusal } from '#contract/platform/core';
import { isMassRemoval, type Run, type SyncLine } from '#contract/sync/directories';
import { removerOf, userNamed, type UserExtensions } from '#service/people/users';
import { inSets, upsert, type RunningJob, type WriteContext } from '#service/platform/core';
import { withConnector, type Connector } from '../connectors/index.ts';
import { findDirectory, surroundingsOf, type StoredDirectory } from '../directory.ts';
import { lastKnownIn, linkOf, readLinks, type Link } from '../links.ts';
import { syncWorkstations } from '../workstations.ts';
import { groupScopes, mirrorOf, move, movesFor } from './groups.ts';
import { add } from './newcomers.ts';
import { deactivate, listKeptOut, update, type GiveBack, type Sync } from './people.ts';
import { planOf, type Plan } from './plan.ts';
import { readEveryone, readOne, type Reader, type Reading } from './read.ts';
import { broughtInBefore, startingPoint, Tally } from './resume.ts';
import { emptySummary, type Report } from './runs.ts';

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
    isRehearsal,
    rehearsedLeavers: new Set(isRehearsal ? leaverIds : []),
    links: new Map([...links.values()].map((link) => [link.userId, link])),
  };
  const held = message('directories', 'held', {
    leavers: plan.leavers.length,
    active: plan.active,
  });
  const incomplete = reading.gaps.join(' ') || null;
  const earlier = isRehearsal ? null : job.report;
  const fresh: Report = {
    ...emptySummary(),
    ...{ read: reading.people.size, isHeld, problem: isHeld ? held : incomplete, lines: [] },
    heldIds: isHeld ? leaverIds : [],
    resume: isRehearsal ? undefined : await startingPoint(job.read()),
  };
  const tally = new Tally(fresh, earlier);

  const leavers = [...plan.leavers, ...plan.deletedLeavers];
  let [done, total] = [
    0,
    leavers.length + plan.changed.length + plan.newcomers.length + plan.keptOut.length,
  ];
  let hasMetProblem = false;
  const inBatches = <Item>(
    items: Item[],
    change: (
      context: WriteContext,
      sync: Sync,
      batch: Item[],
      giveBack: GiveBack<Item>,
    ) => Promise<SyncLine[]>,
  ): Promise<void> =>
    inSets(items, (batch, giveBack) =>
      job.step(async (context) => {
        let left: Item[] = [];
        const work = () => change(context, sync, batch, (some) => giveBack((left = some)));
        const lines = await (isRehearsal ? context.tentatively(work, sync) : work());
        hasMetProblem ||= lines.some(({ outcome }) => outcome === 'problem');
        tally.add(lines);
        return { done: (done += batch.length - left.length), total, report: tally.report };
      }),
    );

  // Leavers first, so that their names are free for those who have them now.
  await inBatches(leavers, deactivate);
  // Their badge still works, so this must reach the dashboard.
  if (hasMetProblem) tally.report.problem ??= message('directories', 'leaverStillActive');
  await inBatches(plan.changed, update);
  await inBatches(plan.newcomers, add);
  await inBatches(plan.keptOut, listKeptOut);

  const newIds = isRehearsal ? [] : plan.newcomers.map(({ person }) => person.externalId);
  const added =
    groupScopes(sync).length > 0
      ? [...(await readLinks(job.read(), directory.id, newIds)).values()]
      : [];
  const moves = await movesFor(job.read(), sync, [...links.values(), ...added]);
  const newcomers = new Set([
    ...added.map(({ userId }) => userId),
    ...(await broughtInBefore(job.read(), earlier)),
  ]);
  total += moves.length;
  await inBatches(moves, (context, _, batch) => move(context, sync, batch, newcomers));

  if (!isRehearsal && reading.computers)
    await syncWorkstations(job, directory.id, reading.computers, reading.gaps.length === 0);
  await job.step(async (context) => {
    if (!isRehearsal) await finish(context, sync);
    return { report: tally.report };
  });
}
