// A sync that was cut off begins again, and finds less to do. Its report still has to tell all of it.
import { hash } from 'node:crypto';
import type { SyncLine } from '#contract/sync/directories';
import type { ReadContext } from '#service/platform/core';
import { withLines, type Report } from './runs.ts';

/** The report is stored again at every step. */
const mostProblemsRemembered = 5000;

const markOf = ({ name, note }: SyncLine): string =>
  hash('sha256', JSON.stringify([name, note]), 'base64url').slice(0, 8);

/** Adds up the lines of a run, over all its starts. */
export class Tally {
  report: Report;
  /** A problem may or may not come up again, and counts once. */
  readonly #toldBefore: Set<string>;

  /** `earlier` is left out where it, or this start, changes nobody. */
  constructor(fresh: Report, earlier: Report | null) {
    this.#toldBefore = new Set(earlier?.resume?.problems);
    this.report = earlier?.resume
      ? {
          ...fresh,
          counts: earlier.counts,
          resume: earlier.resume,
          // Those who are kept out are all listed anew.
          lines: earlier.lines.filter(({ outcome }) => outcome !== 'keptOut'),
        }
      : fresh;
  }

  add(lines: SyncLine[]): void {
    const isProblem = ({ outcome }: SyncLine): boolean => outcome === 'problem';
    const news = lines.filter((line) => !isProblem(line) || !this.#toldBefore.has(markOf(line)));
    const { resume } = (this.report = withLines(this.report, news));
    if (resume && resume.problems.length < mostProblemsRemembered)
      resume.problems.push(...news.filter(isProblem).map(markOf));
  }
}

export async function startingPoint({ db }: ReadContext): Promise<Report['resume']> {
  const head = await db.selectFrom('auditHeads').select('sequence').executeTakeFirstOrThrow();
  return { afterRecord: head.sequence, problems: [] };
}

/** The ids of those whom earlier starts of this run added or adopted. */
export async function broughtInBefore(
  { db, actor }: ReadContext,
  earlier: Report | null,
): Promise<string[]> {
  if (!earlier?.resume) return [];
  const records = await db
    .selectFrom('auditRecords')
    .select('subjectId')
    .where('sequence', '>', earlier.resume.afterRecord)
    .where('event', 'in', ['userAdded', 'accountLinked'])
    .where('actorId', '=', actor.id)
    .execute();
  return records.flatMap(({ subjectId }) => subjectId ?? []);
}
