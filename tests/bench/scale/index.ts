import { postgresSkipReason } from '#tests/rigs/postgres.ts';
import { median, timed } from '../timing.ts';
import { watchBadge } from './badge-watch.ts';
import { casesFor } from './cases.ts';
import { furnish } from './furnish.ts';
import { onPostgres, onSqlite, sizes } from './hospitals.ts';

export const limits = { page: 2, whole: 12, badgeWait: 100 };

/** A case is timed for about this long, in 3 to 15 rounds. */
const enoughMs = 300;

async function timeOnce({ prepare, run }) {
  const prepared = await prepare?.();
  return timed(() => run(prepared));
}

async function timePair(small, large, watch) {
  // The first round warms both up. It is not counted, because only one has the lookups to answer.
  await timeOnce(small);
  const badgeWait = await watch.longestWaitDuring(() => timeOnce(large));
  const times = { small: [], large: [] };
  const isWanted = ({ length }, spent) =>
    spent < 1000 && (length < 3 || (length < 15 && spent < enoughMs));
  while (
    isWanted(
      times.large,
      times.large.reduce((sum, time) => sum + time, 0),
    )
  ) {
    times.small.push(await timeOnce(small));
    times.large.push(await timeOnce(large));
  }
  return { theirs: median(times.small), ours: median(times.large), badgeWait };
}

async function serve(open, folders, size, closers) {
  const { lanyard, remove } = await open(folders, size);
  closers.push(remove);
  const key = await lanyard.apiKey();
  const scimToken = (await lanyard.json(['api-key', 'create', '--scim'])).key;
  const { url, stop } = await lanyard.serve('--log-level', 'warn');
  closers.push(stop);
  const furnished = await furnish({ url, key, companyHostName: 'harbour' });
  const hospital = { ...furnished, url, key, scimToken, closers };
  return { ...hospital, cases: await casesFor(hospital) };
}

/** Shows every figure that is over its limit, and otherwise the worst. `--only` shows them all. */
export function shown(figures, only) {
  const ratioOf = ({ ours, theirs = 1 }) => ours / theirs;
  const ranked = figures.toSorted((a, b) => ratioOf(b) - ratioOf(a));
  return ranked.filter((figure, rank) => only || rank === 0 || ratioOf(figure) > figure.limit);
}

async function measureOn(engine, open, folders, only) {
  const closers = [];
  const figures = { page: [], whole: [], badgeWait: [] };
  try {
    const small = await serve(open, folders, sizes[0], closers);
    const large = await serve(open, folders, sizes[1], closers);
    const watch = watchBadge(large);
    closers.push(watch.stop);
    for (const [index, one] of large.cases.entries()) {
      if (!new RegExp(only ?? '').test(one.name)) continue;
      const { badgeWait, ...times } = await timePair(small.cases[index], one, watch).catch(
        (cause) => {
          throw new Error(`${one.name} failed on ${engine}.`, { cause });
        },
      );
      const [name, kind] = [`${engine}, ${one.name}`, one.isWhole ? 'whole' : 'page'];
      figures[kind].push({ name, ...times, against: 'its time at 10,000', limit: limits[kind] });
      figures.badgeWait.push({
        name: `${name}, a badge's wait`,
        ours: badgeWait,
        limit: limits.badgeWait,
      });
    }
  } finally {
    for (const close of closers.toReversed()) await close();
  }
  console.log(
    `${engine}: ${figures.page.length} pages, lookups and writes, and ${figures.whole.length} whole lists.`,
  );
  return [...shown(figures.page, only), ...shown(figures.whole, only), ...shown(figures.badgeWait)];
}

export async function measureScale(scratch, { engine, only, keep }) {
  const folders = { scratch, kept: keep ?? scratch };
  const figures = [];
  if (engine !== 'postgres') figures.push(await measureOn('SQLite', onSqlite, folders, only));
  if (engine !== 'sqlite' && postgresSkipReason())
    console.log(`Skipped PostgreSQL. ${postgresSkipReason()}`);
  else if (engine !== 'sqlite')
    figures.push(await measureOn('PostgreSQL', onPostgres, folders, only));
  return figures.flat();
}
