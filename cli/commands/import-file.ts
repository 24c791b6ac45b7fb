// What the imports share: the file, and what is printed of the outcome.
import { open } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { ImportReport } from '#contract/people/imports';
import type { FileSource, Findings } from '#service';
import { explain, report, warn, type OutputOptions } from '../terminal.ts';

const mostLinesPrinted = 20;

export const dryRunFlag = ['--dry-run', 'say what would happen, and change nothing'] as const;

export async function withFile<Value>(
  file: string,
  work: (source: FileSource) => Promise<Value>,
): Promise<Value> {
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file' : explain(error);
    throw new Error(`${file} cannot be read: ${cause}.`);
  });
  try {
    const facts = await handle.stat();
    if (facts.isDirectory()) throw new Error(`${file} is a folder. Name a file in it.`);
    if (!facts.isFile()) {
      // A pipe can be read only once, and the importer reads twice.
      const bytes = await buffer(handle.createReadStream({ autoClose: false }));
      const read: FileSource['read'] = (start, end) => Promise.resolve(bytes.subarray(start, end));
      return await work({ size: bytes.length, read });
    }
    return await work({
      size: facts.size,
      async read(start, end) {
        const bytes = Buffer.alloc(Math.max(0, Math.min(end, facts.size) - start));
        return bytes.subarray(0, (await handle.read(bytes, 0, bytes.length, start)).bytesRead);
      },
    });
  } finally {
    await handle.close();
  }
}

/** `forTheRest` says how to see those that are not printed. */
function firstLines(notes: Findings['notes'], forTheRest: string): string[] {
  const unprinted = notes.length - mostLinesPrinted;
  return [
    ...notes.slice(0, mostLinesPrinted).map(({ line, message }) => `Line ${line}: ${message}`),
    ...(unprinted > 0 ? [`And ${unprinted} more: ${forTheRest}.`] : []),
  ];
}

export function reportImport(
  options: OutputOptions & { dryRun?: boolean },
  { rows, errors, notes, report: { counts } }: Findings & { report: Pick<ImportReport, 'counts'> },
  { remarks = [] as string[], forOtherErrors = '--json prints them all' } = {},
): void {
  const { created, updated, unchanged, refused } = counts;
  const total = `${options.dryRun ? 'Nothing was changed. A real run gives: ' : ''}${created} created, ${updated} updated, ${unchanged} unchanged, ${refused} refused.`;
  const lines = [
    ...firstLines(notes, '--json prints them all'),
    ...firstLines(errors, forOtherErrors),
  ];
  const found = { created, updated, unchanged, errors, rows, ...(notes.length > 0 && { notes }) };
  report(options, found, [...remarks, ...lines, total].join('\n'));

  const [first] = errors;
  if (!first) return;
  if (options.json)
    warn(`Refused ${errors.length} of the rows, the first on line ${first.line}: ${first.message}`);
  process.exitCode = 1;
}
