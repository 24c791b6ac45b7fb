import { isRefusal, type Refusal } from '#contract/platform/core';
import { filledCount, findHeader, isDirective, type Header } from './header.ts';
import type { Grid, IsKnownColumn, SheetRow } from './sheet.ts';

const sampleSize = 50;

export interface Sample {
  grid: Grid;
  header: Header | undefined;
  /** The first rows under the header. */
  body: SheetRow[];
  /** What cut the sample short. It matters only if this is the right way to read the file. */
  failure: Refusal | undefined;
}

async function sampleOf(grid: Grid, isKnownColumn: IsKnownColumn): Promise<Sample> {
  const rows: SheetRow[] = [];
  let failure: Refusal | undefined;
  try {
    for await (const run of grid.rows()) {
      rows.push(...run.slice(0, sampleSize - rows.length));
      if (rows.length === sampleSize) break;
    }
  } catch (error) {
    if (!isRefusal(error, 'fileUnreadable', 'fileTooLarge')) throw error;
    failure = error;
  }
  const header = await findHeader(rows, isKnownColumn);
  const body = rows.filter((row) => header && row.line > header.row.line && !isDirective(row));
  return { grid, header, body, failure };
}

/** Compares scores by their first difference, and gives a tie to the earlier sample. */
function bestOf(samples: Sample[], score: (sample: Sample) => number[]): Sample | undefined {
  return samples.toSorted((left, right) => {
    const leftScore = score(left);
    const differences = score(right).map((part, index) => part - (leftScore[index] ?? 0));
    return differences.find((difference) => difference !== 0) ?? 0;
  })[0];
}

/** The separator that shows the most known headers, or else the most even table. */
export async function chooseSeparator(
  grids: Grid[],
  isKnownColumn: IsKnownColumn,
): Promise<Sample | undefined> {
  const samples: Sample[] = [];
  for (const grid of grids) samples.push(await sampleOf(grid, isKnownColumn));

  return bestOf(samples, ({ header, body, failure }) => {
    const width = header?.row.cells.length ?? 0;
    // An unsplit line such as "User;Name" can fold to a known name too, so one counts as none.
    const known = Math.max(header?.known ?? 0, 1);
    if (width > 1) {
      return [known, 2, body.filter(({ cells }) => cells.length === width).length, width];
    }
    // The wrong separator reads any file as one column, even one that is empty or broken.
    return [known, failure || !header ? 1 : 0];
  });
}

/** The first worksheet with known headers over some rows, or else the first with anything. */
export async function chooseWorksheet(
  grids: Grid[],
  isKnownColumn: IsKnownColumn,
): Promise<Sample | undefined> {
  let best: Sample | undefined;
  for (const grid of grids) {
    const sample = await sampleOf(grid, isKnownColumn);
    // Passing over a sheet that cannot be read could import another in its place.
    if (sample.failure) throw sample.failure;
    if (sample.header && sample.header.known > 1 && sample.body.length > 0) return sample;
    // Only the best so far is kept, since there may be hundreds, each with much text.
    if (sample.header)
      best = bestOf(best ? [best, sample] : [sample], ({ header, body }) => [
        Math.min(header?.known ?? 0, 2),
        Number(body.some((row) => filledCount(row) > 1)),
        Number(body.length > 0),
      ]);
  }
  return best;
}
