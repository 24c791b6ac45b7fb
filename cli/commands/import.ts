import { InvalidArgumentError, type Command } from 'commander';
import { writeFile } from 'node:fs/promises';
import { userColumn, type UserMapping } from '#contract/people/imports';
import { isRefusal } from '#contract/platform/core';
import { importUserFile } from '#service';
import { importCommand, importFile, reportImport, type FileOptions } from './import-file.ts';
import { addListImports } from './import-list.ts';
import { addTokenImport } from './import-tokens.ts';

interface ImportOptions extends FileOptions {
  columns?: UserMapping;
  refused?: string;
}

function columnList(value: string): UserMapping {
  return value.split(',').map((name) => {
    const column = userColumn.options.find(
      (option) => option.toLowerCase() === name.trim().toLowerCase(),
    );
    if (column || /^\s*-?\s*$/.test(name)) return column ?? null;
    throw new InvalidArgumentError(`Each must be - or one of ${userColumn.options.join(', ')}.`);
  });
}

async function run(file: string, options: ImportOptions): Promise<void> {
  const choices = { mapping: options.columns, keepsRows: options.json ?? false };
  const imported = await importFile(file, options, (runtime, caller, given) =>
    importUserFile(runtime, caller, { ...given, ...choices }),
  ).catch((error: unknown) => {
    if (!isRefusal(error, 'mappingNeeded')) throw error;
    throw new Error(`${error.message} Say what each column holds with --columns.`, {
      cause: error,
    });
  });

  const { errors, refusedCsv } = imported;
  const ignored = imported.report.ignoredColumns;
  reportImport(options, imported, {
    remarks: ignored.length > 0 ? [`Columns left out: ${ignored.join('; ')}.`] : [],
    forOtherErrors: '--refused FILE saves them all',
  });
  if (options.refused && errors.length > 0) await writeFile(options.refused, refusedCsv);
}

export function addImportCommand(program: Command): void {
  const command = program.command('import').description('bring in a file');
  importCommand(command, 'users', 'add and update people from a CSV, TSV or xlsx file')
    .option(
      '--columns <list>',
      'what each column holds, password columns apart, such as userName,-,fullName,email',
      columnList,
    )
    .option('--refused <file>', 'save the refused rows as CSV, with line and reason')
    .action(run);
  addTokenImport(command);
  addListImports(command);
}
