// What the imports share: the file, and what is printed of the outcome.
import type { Command } from 'commander';
import { open } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { TextDecoder as Decoder } from 'node:util';
import type { ImportReport } from '#contract/people/imports';
import { largestUpload } from '#contract/platform/jobs';
import type { Caller, FileSource, Findings, ImportRun, Runtime } from '#service';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { explain, jsonFlag, report, warn, type OutputOptions } from '../terminal.ts';

const mostLinesPrinted = 20;

export interface FileOptions extends CompanyOption, OutputOptions {
  dryRun?: boolean;
  codePage?: Decoder;
}

/** With the argument and the flags that every import takes. */
export const importCommand = (parent: Command, name: string, does: string): Command =>
  parent
    .command(name)
    .description(`${does}; exits 1 if a row is refused`)
    .argument('<file>')
    .option('--dry-run', 'say what would happen, and change nothing')
    .option(
      '--code-page <name>',
      'for text that is neither Unicode nor Windows-1252, such as macintosh or windows-1250',
      (label) => new TextDecoder(label),
    )
    .option(...companyFlag)
    .option(...jsonFlag);

async function withFile<Value>(
  file: string,
  { codePage }: FileOptions,
  work: (source: FileSource) => Promise<Value>,
): Promise<Value> {
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file' : explain(error);
    throw new Error(`${file} cannot be read: ${cause}.`);
  });
  try {
    const facts = await handle.stat();
    if (facts.isDirectory()) throw new Error(`${file} is a folder. Name a file in it.`);
    if (!facts.isFile() || (codePage && facts.size <= largestUpload)) {
      // A pipe can be read only once, and the importer reads twice.
      const given = await buffer(handle.createReadStream({ autoClose: false }));
      const bytes = codePage ? Buffer.from(codePage.decode(given)) : given;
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

export function importFile<Value>(
  file: string,
  options: FileOptions,
  work: (runtime: Runtime, caller: Caller, run: ImportRun<object>) => Promise<Value>,
): Promise<Value> {
  const run = { fileName: path.basename(file), isRehearsal: options.dryRun ?? false };
  return withFile(file, options, (source) =>
    inCompany(options, (runtime, caller) => work(runtime, caller, { ...run, source })),
  );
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
  options: FileOptions,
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
