import { InvalidArgumentError, type Command } from 'commander';
import { open, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isRefusal } from '../../contract/core/index.ts';
import { userColumn, type UserMapping } from '../../contract/imports/index.ts';
import { importUserFile, type DirectImport, type FileSource } from '../../service/index.ts';
import { companyFlag, inCompany, type CompanyOption } from '../local-service.ts';
import { explain, jsonFlag, report, warn, type OutputOptions } from '../terminal.ts';

interface ImportOptions extends CompanyOption, OutputOptions {
  dryRun?: boolean;
  columns?: UserMapping;
  refused?: string;
}

const mostErrorsPrinted = 20;

function columnList(value: string): UserMapping {
  return value.split(',').map((name) => {
    const column = userColumn.options.find(
      (option) => option.toLowerCase() === name.trim().toLowerCase(),
    );
    if (column || /^\s*-?\s*$/.test(name)) return column ?? null;
    throw new InvalidArgumentError(`Each must be - or one of ${userColumn.options.join(', ')}.`);
  });
}

async function withFile<Value>(
  file: string,
  work: (source: FileSource) => Promise<Value>,
): Promise<Value> {
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file' : explain(error);
    throw new Error(`${file} cannot be read: ${cause}.`);
  });
  try {
    const facts = await handle.stat();
    if (facts.isDirectory()) throw new Error(`${file} is a folder. Name a CSV, TSV or xlsx file.`);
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

function summary(
  { report: { counts, ignoredColumns }, errors }: DirectImport,
  isDryRun: boolean,
): string {
  const { created, updated, unchanged, refused } = counts;
  const unprinted = errors.length - mostErrorsPrinted;
  return [
    ...(ignoredColumns.length > 0 ? [`Columns left out: ${ignoredColumns.join('; ')}.`] : []),
    ...errors.slice(0, mostErrorsPrinted).map(({ line, message }) => `Line ${line}: ${message}`),
    ...(unprinted > 0 ? [`And ${unprinted} more: --refused FILE saves them all.`] : []),
    `${isDryRun ? 'Nothing was changed. A real run gives: ' : ''}${created} created, ${updated} updated, ${unchanged} unchanged, ${refused} refused.`,
  ].join('\n');
}

async function run(file: string, options: ImportOptions): Promise<void> {
  const isRehearsal = options.dryRun ?? false;
  const imported = await withFile(file, (source) =>
    inCompany(options, (runtime, caller) =>
      importUserFile(runtime, caller, {
        source,
        fileName: path.basename(file),
        mapping: options.columns,
        isRehearsal,
        keepsRows: options.json ?? false,
      }),
    ),
  ).catch((error: unknown) => {
    if (!isRefusal(error, 'mappingNeeded')) throw error;
    throw new Error(`${error.message} Say what each column holds with --columns.`, {
      cause: error,
    });
  });

  const { created, updated, unchanged } = imported.report.counts;
  const { errors, rows, refusedCsv } = imported;
  report(options, { created, updated, unchanged, errors, rows }, summary(imported, isRehearsal));
  const [first] = errors;
  if (!first) return;
  if (options.refused) await writeFile(options.refused, refusedCsv);
  if (options.json)
    warn(`Refused ${errors.length} of the rows, the first on line ${first.line}: ${first.message}`);
  process.exitCode = 1;
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('bring in a file')
    .command('users')
    .description('add and update people from a CSV, TSV or xlsx file; exits 1 if a row is refused')
    .argument('<file>')
    .option('--dry-run', 'say what would happen, and change nothing')
    .option(
      '--columns <list>',
      'what each column holds, password columns apart, such as userName,-,fullName,email',
      columnList,
    )
    .option('--refused <file>', 'save the refused rows as CSV, with line and reason')
    .option(...companyFlag)
    .option(...jsonFlag)
    .action(run);
}
